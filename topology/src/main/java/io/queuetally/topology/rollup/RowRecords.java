package io.queuetally.topology.rollup;

import io.queuetally.schemas.results.PendingDelta;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.FreeCapacity;
import io.queuetally.topology.figures.Measure;
import io.queuetally.topology.figures.RowFigures;
import io.queuetally.topology.figures.RowWriter;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.rules.EventRules;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Makes the published records of one revision. */
final class RowRecords {
  private final String cluster;
  private final long epoch;
  private final long revision;
  private final Map<String, Map<String, BigInteger>> capacities = new HashMap<>();
  private final Map<String, Amounts> free = new HashMap<>();

  /** Takes the levels of the partitions' rows, {@code *} among them. */
  RowRecords(String cluster, long epoch, long revision, Map<String, Amounts> partitions) {
    this.cluster = cluster;
    this.epoch = epoch;
    this.revision = revision;
    partitions.forEach(
        (name, level) -> {
          capacities.put(name, level.resources(Figure.CAPACITY));
          if (!name.equals(EventRules.ALL)) {
            FreeCapacity.split(level, freeIn(name)::add);
            freeIn(EventRules.ALL).add(freeIn(name), 1);
          }
        });
    Amounts whole = partitions.get(EventRules.ALL);
    if (whole != null && FreeCapacity.hasSharedNodes(whole)) {
      free.remove(EventRules.ALL);
      FreeCapacity.splitWhole(whole, freeIn(EventRules.ALL)::add);
    }
  }

  SpecificRecord of(Row row) {
    Series series = row.series;
    String partition = series.section() == Section.QUEUES ? series.partition() : series.name();
    RowFigures figures =
        new RowFigures(
            row.level,
            row.level.isEmpty() ? Map.of() : capacities.getOrDefault(partition, Map.of()),
            freeIn(partition));
    return RowWriter.record(cluster, epoch, revision, series, figures, row.level.isEmpty());
  }

  /** Differences of the published totals, so that they add up even past an overflow; or null. */
  @Nullable PendingDelta pendingDelta(Row row, Amounts change) {
    Amounts before = row.level.copy().add(change, -1);
    Measure count = Measure.count(Figure.PENDING);
    long containers = RowWriter.capped(row.level.get(count));
    long containersChange = containers - RowWriter.capped(before.get(count));
    Map<String, BigInteger> exact = row.level.resources(Figure.PENDING);
    Map<String, Long> pending = new TreeMap<>();
    exact.forEach((name, amount) -> pending.put(name, RowWriter.capped(amount)));
    Map<String, Long> changes = new TreeMap<>(pending);
    before
        .resources(Figure.PENDING)
        .forEach((name, amount) -> changes.merge(name, -RowWriter.capped(amount), Long::sum));
    changes.values().removeIf(amount -> amount == 0);
    boolean overflow =
        Stream.concat(Stream.of(row.level.get(count)), exact.values().stream())
            .anyMatch(sum -> sum.bitLength() >= Long.SIZE);
    return containersChange == 0 && changes.isEmpty()
        ? null
        : new PendingDelta(
            cluster,
            epoch,
            revision,
            row.series.name(),
            row.series.partition(),
            containersChange,
            changes,
            containers,
            pending,
            overflow);
  }

  private Amounts freeIn(String partition) {
    return free.computeIfAbsent(partition, first -> new Amounts());
  }
}
