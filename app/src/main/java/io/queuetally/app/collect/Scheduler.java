package io.queuetally.app.collect;

import io.queuetally.app.input.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A live scheduler. One thread polls it, again and again. */
public interface Scheduler extends AutoCloseable {
  /**
   * Lists everything that the scheduler has now.
   *
   * @param saveTo an empty folder for the responses, named so that {@code replay} reads them
   * @throws IOException with a one-line message free of secrets, if any part of the answer is
   *     missing, late, cut short or withheld; nothing of that poll is then used or saved
   */
  Snapshot poll(@Nullable Path saveTo) throws IOException, InterruptedException;

  @Override
  default void close() throws IOException {}
}
