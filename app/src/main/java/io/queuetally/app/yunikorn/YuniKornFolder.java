package io.queuetally.app.yunikorn;

import io.queuetally.app.input.Snapshot;
import io.queuetally.app.input.SnapshotFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads folders of saved YuniKorn responses. */
public final class YuniKornFolder implements SnapshotFolder {
  private final SnapshotMaker snapshots = new SnapshotMaker();

  @Override
  public boolean recognises(Path folder) {
    return SavedResponses.areIn(folder);
  }

  @Override
  public Snapshot read(Path folder) throws IOException {
    List<String> warnings = new ArrayList<>();
    Snapshot snapshot = snapshots.of(new SavedResponses(folder).partitions(warnings::add));
    warnings.forEach(snapshot::warn);
    return snapshot;
  }
}
