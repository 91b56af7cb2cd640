package io.queuetally.app.audit;

import java.io.IOException;
import java.nio.file.Path;

/** Audits one scheduler's saved responses. */
public interface FolderAudit {
  /** Whether the folder's file names are this scheduler's. */
  boolean recognises(Path folder);

  /** Throws, with a one-line message, if a needed file is missing, cut short or not a response. */
  void audit(Path folder, Comparisons into) throws IOException;
}
