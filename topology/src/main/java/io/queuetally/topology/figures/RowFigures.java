package io.queuetally.topology.figures;

import io.queuetally.schemas.results.Ratio;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The exact value of each of a row's fields, the derived ones too.
 *
 * @param capacity that of the partition which the row is or is in
 * @param free what {@link FreeCapacity} gives for the partitions that the row stands for
 */
public record RowFigures(Sums own, Map<String, BigInteger> capacity, Sums free) {
  public BigInteger count(Figure figure) {
    Map<Figure, Integer> terms = figure.terms();
    if (terms.containsKey(figure)) {
      return own.get(Measure.count(figure));
    }
    BigInteger count = BigInteger.ZERO;
    for (Map.Entry<Figure, Integer> term : terms.entrySet()) {
      BigInteger part = own.get(Measure.count(term.getKey()));
      count = term.getValue() > 0 ? count.add(part) : count.subtract(part);
    }
    return count;
  }

  public Map<String, BigInteger> resources(Figure figure) {
    Map<String, BigInteger> amounts = (figure.stopsAtZero() ? free : own).resources(figure);
    if (figure == Figure.GUARANTEED || figure == Figure.MAX) {
      Figure named = figure == Figure.MAX ? Figure.NAMED_IN_MAX : Figure.NAMED_IN_GUARANTEED;
      own.resources(named)
          .keySet()
          .forEach(resource -> amounts.putIfAbsent(resource, BigInteger.ZERO));
    }
    return amounts;
  }

  public Map<String, Ratio> ratios(Figure figure) {
    Map<String, BigInteger> limits;
    if (figure == Figure.USED_OF_CAPACITY) {
      limits = new TreeMap<>(capacity);
      own.resources(Figure.ALLOCATED)
          .keySet()
          .forEach(resource -> limits.putIfAbsent(resource, BigInteger.ZERO));
    } else {
      limits = resources(figure == Figure.USED_OF_MAX ? Figure.MAX : Figure.GUARANTEED);
    }
    Map<String, Ratio> ratios = new LinkedHashMap<>();
    limits.forEach(
        (resource, limit) ->
            ratios.put(
                resource, Ratios.of(own.get(Measure.of(Figure.ALLOCATED, resource)), limit)));
    return ratios;
  }
}
