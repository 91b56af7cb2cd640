package io.queuetally.benchmarks.comparison.workload;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Resource maps. */
final class Shapes {
  private static final List<Map<String, Long>> COMMON =
      List.of(of(1, 2, 0), of(1, 4, 0), of(2, 8, 0), of(4, 16, 0), of(8, 32, 0), of(4, 32, 1));

  private Shapes() {}

  /** The size of a slot or a container. */
  static Map<String, Long> draw(Dice dice) {
    return dice.pick(COMMON, 35, 25, 20, 10, 6, 4);
  }

  static Map<String, Long> of(long cores, long gibibytes, long gpus) {
    // Not Map.of, whose order, and so the encoded bytes, would differ from one JVM to the next.
    Map<String, Long> resources = new LinkedHashMap<>();
    resources.put("cpu", cores * 1000);
    resources.put("memory", gibibytes << 30);
    if (gpus > 0) {
      resources.put("gpu", gpus);
    }
    return resources;
  }
}
