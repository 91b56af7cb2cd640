package io.queuetally.app.audit;

import java.io.IOException;

/** Audits a live scheduler, one poll at a time. */
public interface LiveAudit extends AutoCloseable {
  /** Throws, with a one-line message free of secrets, if the poll fails or is partial. */
  void audit(Comparisons into) throws IOException, InterruptedException;

  @Override
  default void close() throws IOException {}
}
