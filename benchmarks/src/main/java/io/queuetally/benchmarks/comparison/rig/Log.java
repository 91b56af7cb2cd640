package io.queuetally.benchmarks.comparison.rig;

import java.time.Duration;
import java.util.Locale;

/** Progress, on standard error. */
public final class Log {
  private static final long STARTED = System.nanoTime();

  private Log() {}

  @SuppressWarnings({"SystemOut", "AnnotateFormatMethod"})
  public static void say(String format, Object... values) {
    Duration passed = Duration.ofNanos(System.nanoTime() - STARTED);
    System.err.printf(
        "[%2d:%02d] %s%n",
        passed.toMinutes(), passed.toSecondsPart(), String.format(Locale.ROOT, format, values));
  }
}
