package io.queuetally.app.htcondor;

import io.queuetally.app.input.Snapshot;
import io.queuetally.app.input.SnapshotFolder;
import io.queuetally.app.input.Text;
import io.queuetally.schemas.EventType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One saved poll of a pool. Here an empty file is known to mean that there were none. */
public final class HtcondorFolder implements SnapshotFolder {
  static final String SLOTS = "slots.json";
  static final String SUBMITTERS = "submitters.json";

  @Override
  public boolean recognises(Path folder) {
    return Files.exists(folder.resolve(SLOTS)) && Files.exists(folder.resolve(SUBMITTERS));
  }

  @Override
  public Snapshot read(Path folder) throws IOException {
    Snapshot snapshot = new Snapshot(EventType.SLOT, EventType.SUBMITTER);
    for (String name : List.of(SLOTS, SUBMITTERS)) {
      Path file = folder.resolve(name);
      try (InputStream bytes = Files.newInputStream(file)) {
        new AdSnapshots(snapshot, line -> file + ":" + line, Duration.ZERO)
            .addAll(AdForm.JSON, Text.reader(bytes));
      }
    }
    return snapshot;
  }
}
