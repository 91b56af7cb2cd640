package io.queuetally.topology.rollup;

import io.queuetally.schemas.results.GroupRow;
import io.queuetally.schemas.results.PartitionRow;
import io.queuetally.schemas.results.PendingDelta;
import io.queuetally.schemas.results.QueueRow;
import io.queuetally.schemas.results.Ratio;
import io.queuetally.schemas.results.SubmitterRow;
import io.queuetally.schemas.results.UserRow;
import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Figure;
import io.queuetally.topology.amounts.Measure;
import io.queuetally.topology.amounts.Ratios;
import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.rules.EventRules;
import io.queuetally.topology.rules.NodeState;
import io.queuetally.topology.rules.SlotState;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Makes the published records of one revision. */
final class RowRecords {
  private final String cluster;
  private final long epoch;
  private final long revision;

  /** The levels of the partitions' rows, {@code *} among them. */
  private final Map<String, Amounts> partitions;

  private final Map<String, Map<String, BigInteger>> capacities = new HashMap<>();

  RowRecords(String cluster, long epoch, long revision, Map<String, Amounts> partitions) {
    this.cluster = cluster;
    this.epoch = epoch;
    this.revision = revision;
    this.partitions = partitions;
    partitions.forEach((name, level) -> capacities.put(name, level.resources(Figure.CAPACITY)));
  }

  SpecificRecord of(Row row) {
    String name = row.series.name();
    Amounts level = row.level;
    Shown shown = new Shown(level);
    return switch (row.topic()) {
      case STATE_COUNTS -> group(name, level, shown);
      case SUBMITTERS ->
          new SubmitterRow(
              cluster,
              epoch,
              revision,
              name,
              shown.count(Figure.RUNNING_JOBS),
              shown.count(Figure.IDLE_JOBS),
              shown.count(Figure.HELD_JOBS),
              shown.overflow(),
              level.isEmpty());
      case CAPACITY -> partition(name, level, shown);
      case QUEUES -> queue(row.series, level, shown);
      default ->
          new UserRow(
              cluster,
              epoch,
              revision,
              name,
              shown.applications(),
              shown.resources(Figure.ALLOCATED),
              shown.resources(Figure.RESERVED),
              shown.resources(Figure.PENDING),
              shown.count(Figure.ALLOCATED),
              shown.count(Figure.PENDING),
              shown.overflow(),
              level.isEmpty());
    };
  }

  /**
   * Differences of the published totals, so that they add up even past an overflow. Null if there
   * are none.
   */
  @Nullable PendingDelta pendingDelta(Row row, Amounts change) {
    Shown before = new Shown(row.level.copy().add(change, -1));
    Shown after = new Shown(row.level);
    long containers = after.count(Figure.PENDING);
    long containersChange = containers - before.count(Figure.PENDING);
    Map<String, Long> pending = after.resources(Figure.PENDING);
    Map<String, Long> changes = new TreeMap<>(pending);
    before
        .resources(Figure.PENDING)
        .forEach((name, amount) -> changes.merge(name, -amount, Long::sum));
    changes.values().removeIf(amount -> amount == 0);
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
            after.overflow());
  }

  private GroupRow group(String name, Amounts level, Shown shown) {
    Map<String, Long> slots = new LinkedHashMap<>();
    Map<String, Map<String, Long>> resources = new LinkedHashMap<>();
    for (SlotState state : SlotState.values()) {
      if (level.has(Figure.of(state))) {
        slots.put(state.label(), shown.count(Figure.of(state)));
        resources.put(state.label(), shown.resources(Figure.of(state)));
      }
    }
    return new GroupRow(
        cluster, epoch, revision, name, slots, resources, shown.overflow(), level.isEmpty());
  }

  private PartitionRow partition(String name, Amounts level, Shown shown) {
    Map<String, Long> nodes = new LinkedHashMap<>();
    for (NodeState state : NodeState.values()) {
      if (level.has(Figure.of(state))) {
        nodes.put(state.name(), shown.count(Figure.of(state)));
      }
    }
    // One partition's spare room does not make up for another's excess, so * sums the two apart.
    Map<String, BigInteger> available = new TreeMap<>();
    Map<String, BigInteger> overcommitted = new TreeMap<>();
    partitions.forEach(
        (partition, part) -> {
          if (!partition.equals(EventRules.ALL)
              && (partition.equals(name) || name.equals(EventRules.ALL))) {
            free(part)
                .forEach(
                    (resource, free) ->
                        (free.signum() > 0 ? available : overcommitted)
                            .merge(resource, free.abs(), BigInteger::add));
          }
        });
    return new PartitionRow(
        cluster,
        epoch,
        revision,
        name,
        nodes,
        shown.resources(Figure.CAPACITY),
        shown.resources(Figure.OCCUPIED),
        shown.resources(Figure.ALLOCATED),
        shown.resources(Figure.RESERVED),
        shown.resources(Figure.PENDING),
        shown.quantities(available),
        shown.quantities(overcommitted),
        shown.count(Figure.ALLOCATED),
        shown.count(Figure.PENDING),
        usedOfCapacity(level.resources(Figure.ALLOCATED), name),
        shown.overflow(),
        level.isEmpty());
  }

  private static Map<String, BigInteger> free(Amounts level) {
    Map<String, BigInteger> free = level.resources(Figure.CAPACITY);
    for (Figure taken : List.of(Figure.ALLOCATED, Figure.RESERVED, Figure.OCCUPIED)) {
      level
          .resources(taken)
          .forEach((resource, amount) -> free.merge(resource, amount.negate(), BigInteger::add));
    }
    free.values().removeIf(amount -> amount.signum() == 0);
    return free;
  }

  private QueueRow queue(Series series, Amounts level, Shown shown) {
    Map<String, BigInteger> allocated = level.resources(Figure.ALLOCATED);
    Map<String, BigInteger> guaranteed =
        limit(level, Figure.NAMED_IN_GUARANTEED, Figure.GUARANTEED);
    Map<String, BigInteger> max = limit(level, Figure.NAMED_IN_MAX, Figure.MAX);
    return new QueueRow(
        cluster,
        epoch,
        revision,
        series.name(),
        series.partition(),
        series.partition().equals(EventRules.ALL) ? shown.applications() : null,
        shown.quantities(allocated),
        shown.resources(Figure.RESERVED),
        shown.resources(Figure.PENDING),
        shown.count(Figure.ALLOCATED),
        shown.count(Figure.PENDING),
        shown.quantities(guaranteed),
        shown.quantities(max),
        ratios(allocated, guaranteed),
        ratios(allocated, max),
        level.isEmpty() ? Map.of() : usedOfCapacity(allocated, series.partition()),
        shown.overflow(),
        level.isEmpty());
  }

  private static Map<String, BigInteger> limit(Amounts level, Figure named, Figure amount) {
    Map<String, BigInteger> limit = level.resources(named);
    limit.replaceAll((resource, one) -> level.get(Measure.of(amount, resource)));
    return limit;
  }

  private Map<String, Ratio> usedOfCapacity(Map<String, BigInteger> allocated, String partition) {
    Map<String, BigInteger> capacity = new TreeMap<>(capacities.getOrDefault(partition, Map.of()));
    allocated.keySet().forEach(resource -> capacity.putIfAbsent(resource, BigInteger.ZERO));
    return ratios(allocated, capacity);
  }

  private static Map<String, Ratio> ratios(
      Map<String, BigInteger> used, Map<String, BigInteger> limits) {
    Map<String, Ratio> ratios = new LinkedHashMap<>();
    limits.forEach(
        (resource, limit) ->
            ratios.put(resource, Ratios.of(used.getOrDefault(resource, BigInteger.ZERO), limit)));
    return ratios;
  }
}
