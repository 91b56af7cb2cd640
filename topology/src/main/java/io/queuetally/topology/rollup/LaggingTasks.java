package io.queuetally.topology.rollup;

import static io.queuetally.topology.batches.Batch.FAR_BEHIND_MILLIS;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How far each task has got with a cluster's events. A change rewrites every later step of its
 * series, so history had better not run ahead of the slowest. This is only a hint, and is not
 * logged.
 */
final class LaggingTasks {
  /** A task that is behind sends a batch every few seconds, so a silent one has finished. */
  private static final long SILENCE_MILLIS = 30_000;

  /** Past this, a backfill is taken to have paused. */
  private static final long LULL_MILLIS = 5000;

  private static final long PATIENCE_MILLIS = 60_000;

  private record Progress(long arrival, long heardAt) {
    boolean isWithin(long millis, long now) {
      return Math.abs(now - heardAt) < millis;
    }
  }

  private final Map<Integer, Progress> byTask = new HashMap<>();
  private long waitingSince;

  void hear(int task, long arrival, long now) {
    byTask.put(task, new Progress(arrival, now));
  }

  /** The arrival time that the slowest has reached; the end of time if all are silent. */
  long reached(long now) {
    return working(now).mapToLong(Progress::arrival).min().orElse(Long.MAX_VALUE);
  }

  boolean anyIsFarBehind(long now) {
    return working(now).anyMatch(task -> task.heardAt - task.arrival > FAR_BEHIND_MILLIS);
  }

  void beginWaitAgain() {
    waitingSince = 0;
  }

  /**
   * Whether a routine pass should wait for them. It does so for a minute at a time.
   *
   * @param backfill whether the events span so long that even tasks which keep up are far apart in
   *     them
   */
  boolean holdUp(boolean backfill, long now) {
    waitingSince = waitingSince == 0 ? now : waitingSince;
    boolean lag =
        anyIsFarBehind(now)
            || (backfill && working(now).anyMatch(task -> task.isWithin(LULL_MILLIS, now)));
    boolean holds = lag && Math.abs(now - waitingSince) < PATIENCE_MILLIS;
    waitingSince = holds ? waitingSince : 0;
    return holds;
  }

  private Stream<Progress> working(long now) {
    return byTask.values().stream().filter(task -> task.isWithin(SILENCE_MILLIS, now));
  }
}
