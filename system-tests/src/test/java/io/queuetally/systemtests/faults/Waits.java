package io.queuetally.systemtests.faults;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Bounds every wait of the harness. */
final class Waits {
  static final Duration PATIENCE = Duration.ofMinutes(4);

  private Waits() {}

  static void until(String what, Callable<Boolean> condition) {
    await(what)
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(200))
        .until(condition);
  }
}
