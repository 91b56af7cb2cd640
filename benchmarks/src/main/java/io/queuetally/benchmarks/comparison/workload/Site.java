package io.queuetally.benchmarks.comparison.workload;

import java.time.Duration;

/**
 * The size of a workload.
 *
 * @param scale multiplies the number of things, and slows each of them by as much, so that a given
 *     number of events covers the same time and the same history steps at every scale
 * @param queues the number of leaf queues
 */
public record Site(double scale, int queues, int events, long seed) {
  int many(int atScaleOne) {
    return Math.max(1, (int) (atScaleOne * scale));
  }

  long millis(Duration atScaleOne) {
    return (long) (atScaleOne.toMillis() * scale);
  }

  public String name() {
    return "scale-%s-queues-%d-events-%d-seed-%d".formatted(scale, queues, events, seed);
  }
}
