package io.queuetally.app.yarn;

import io.queuetally.app.collect.Scheduler;
import io.queuetally.app.collect.SchedulerCommand;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code collect yarn}. */
@Command(name = "yarn", description = "Follows a Hadoop YARN cluster.")
public final class CollectYarn extends SchedulerCommand {
  @Mixin private YarnOptions options;

  @Override
  public Scheduler open(Duration timeout) throws IOException {
    return new YarnScheduler(options.open(timeout));
  }
}
