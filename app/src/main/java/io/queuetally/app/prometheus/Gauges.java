package io.queuetally.app.prometheus;

import static io.queuetally.app.report.Units.CPU;
import static io.queuetally.app.report.Units.MEMORY;

import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.queuetally.schemas.results.Ratio;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The figures of one scrape. Nothing outlives it, so a deleted row leaves no series behind. */
final class Gauges {
  private final Map<Scope, Map<Measure, GaugeSnapshot.Builder>> families =
      new EnumMap<>(Scope.class);

  Row row(Scope scope, Labels labels) {
    return new Row(scope, labels);
  }

  List<MetricSnapshot> snapshots() {
    List<MetricSnapshot> all = new ArrayList<>();
    families.values().forEach(ofScope -> ofScope.values().forEach(one -> all.add(one.build())));
    return all;
  }

  /** The series that share a scope and labels. */
  final class Row {
    private final Scope scope;
    private final Labels labels;
    private final Map<String, Labels> byResource = new HashMap<>();

    private Row(Scope scope, Labels labels) {
      this.scope = scope;
      this.labels = labels;
    }

    Row with(String label, String value) {
      return new Row(scope, labels.add(label, value));
    }

    void set(Measure measure, long value) {
      add(measure, labels, (double) value);
    }

    /** Cores, memory and each of the given resources, zeros included. */
    void amounts(Measure.Resources measure, Map<String, Long> amounts, Collection<String> others) {
      amount(measure, CPU, amounts.getOrDefault(CPU, 0L));
      amount(measure, MEMORY, amounts.getOrDefault(MEMORY, 0L));
      others.forEach(name -> amount(measure, name, amounts.getOrDefault(name, 0L)));
    }

    /** Only those that are set, since no limit is not a limit of 0. */
    void limits(Measure.Resources measure, Map<String, Long> limits) {
      limits.forEach((name, limit) -> amount(measure, name, limit));
    }

    /** Only those that have a value. */
    void ratios(Measure measure, Map<String, Ratio> ratios) {
      ratios.forEach(
          (name, ratio) -> {
            if (ratio.getFraction() != null) {
              add(measure, labelsFor(name), ratio.getFraction());
            }
          });
    }

    private void amount(Measure.Resources measure, String resource, long amount) {
      switch (resource) {
        case CPU -> add(measure.cpu(), labels, amount / 1000.0);
        case MEMORY -> set(measure.memory(), amount);
        default -> add(measure.other(), labelsFor(resource), (double) amount);
      }
    }

    private Labels labelsFor(String resource) {
      return byResource.computeIfAbsent(resource, name -> labels.add("resource", name));
    }

    private void add(Measure measure, Labels all, double value) {
      families
          .computeIfAbsent(scope, first -> new HashMap<>())
          .computeIfAbsent(
              measure,
              first ->
                  GaugeSnapshot.builder().name(scope.nameOf(measure)).help(scope.helpFor(measure)))
          .dataPoint(new GaugeDataPointSnapshot(value, all, null));
    }
  }
}
