package io.queuetally.topology.rollup;

import io.queuetally.schemas.results.ApplicationCounts;
import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Figure;
import io.queuetally.topology.amounts.Measure;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;

/** Exact sums as they are published: in 64 bits, noting whether any did not fit. */
final class Shown {
  private final Amounts amounts;
  private boolean overflow;

  Shown(Amounts amounts) {
    this.amounts = amounts;
  }

  /** Ask after all quantities have been taken. */
  boolean overflow() {
    return overflow;
  }

  long count(Figure figure) {
    return quantity(amounts.get(Measure.count(figure)));
  }

  Map<String, Long> resources(Figure figure) {
    return amounts.has(figure) ? quantities(amounts.resources(figure)) : Map.of();
  }

  Map<String, Long> quantities(Map<String, BigInteger> exact) {
    Map<String, Long> shown = new LinkedHashMap<>();
    exact.forEach((name, value) -> shown.put(name, quantity(value)));
    return shown;
  }

  ApplicationCounts applications() {
    long nonSchedulable = count(Figure.NON_SCHEDULABLE_APPLICATIONS);
    long schedulable = count(Figure.SCHEDULABLE_APPLICATIONS);
    return new ApplicationCounts(
        nonSchedulable + schedulable,
        nonSchedulable,
        schedulable,
        count(Figure.STARTING_APPLICATIONS),
        count(Figure.RUNNING_APPLICATIONS),
        count(Figure.COMPLETED_APPLICATIONS),
        count(Figure.FAILED_APPLICATIONS),
        count(Figure.KILLED_APPLICATIONS),
        count(Figure.REMOVED_APPLICATIONS));
  }

  private long quantity(BigInteger exact) {
    if (exact.bitLength() < Long.SIZE) {
      return exact.longValue();
    }
    overflow = true;
    return Long.MAX_VALUE;
  }
}
