package io.queuetally.app.collect;

import java.io.IOException;
import java.time.Duration;

/** A subcommand of {@code collect}. Subclasses add the options that reach their scheduler. */
public abstract class SchedulerCommand {
  /**
   * Prepares to poll, without calling the scheduler yet.
   *
   * @param timeout the longest that any one call to the scheduler may take
   */
  protected abstract Scheduler open(Duration timeout) throws IOException;
}
