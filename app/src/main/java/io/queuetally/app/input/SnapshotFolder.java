package io.queuetally.app.input;

import java.io.IOException;
import java.nio.file.Path;

/** Reads one scheduler's saved responses. An instance sees the folders of one run, in order. */
public interface SnapshotFolder {
  /** Whether the folder's file names are this scheduler's. */
  boolean recognises(Path folder);

  /** Throws, with a one-line message, if a needed file is missing, cut short or not a response. */
  Snapshot read(Path folder) throws IOException;
}
