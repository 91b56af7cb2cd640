package io.queuetally.benchmarks.comparison.contenders;

import java.util.List;
import java.util.Map;

/**
 * What a contender's JVM is started with.
 *
 * @param heap as for -Xmx
 * @param settings take the place of the contender's own Kafka, Streams or Flink settings
 */
public record Tuning(String heap, List<String> jvmFlags, Map<String, String> settings) {
  public Tuning withHeap(String other) {
    return new Tuning(other, jvmFlags, settings);
  }
}
