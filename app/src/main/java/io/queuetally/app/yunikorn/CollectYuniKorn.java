package io.queuetally.app.yunikorn;

import io.queuetally.app.collect.Scheduler;
import io.queuetally.app.collect.SchedulerCommand;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code collect yunikorn}. */
@Command(name = "yunikorn", description = "Follows Apache YuniKorn 1.6 or later.")
public final class CollectYuniKorn extends SchedulerCommand {
  @Mixin private YuniKornOptions options;

  @Override
  protected Scheduler open(Duration timeout) throws IOException {
    return new YuniKornScheduler(options.server(), options.settings(timeout), Clock.systemUTC());
  }
}
