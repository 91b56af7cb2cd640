package io.queuetally.benchmarks.comparison.parts;

import io.queuetally.benchmarks.comparison.rig.Measurement;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The median and range of one figure over several runs. */
public record Spread(double median, double least, double most) {
  static Spread of(List<Measurement> runs, ToDoubleFunction<Measurement> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    int last = sorted.length - 1;
    return new Spread((sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[0], sorted[last]);
  }
}
