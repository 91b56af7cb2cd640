package io.queuetally.app.server;

import io.prometheus.metrics.model.snapshots.Labels;
import io.queuetally.results.ClusterView;
import io.queuetally.results.RowOrder;
import io.queuetally.results.report.Units;
import io.queuetally.schemas.QueuePaths;
import io.queuetally.schemas.results.QueueRow;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Field;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.Measure;
import io.queuetally.topology.figures.RowFigures;
import io.queuetally.topology.figures.RowRecord;
import io.queuetally.topology.figures.RowWriter;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.figures.Series;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.avro.specific.SpecificRecord;

/**
 * Gives each of a cluster's rows its scope and labels, so that a plain sum counts nothing twice.
 */
final class ClusterMetrics {
  private static final List<Field> APPLICATIONS =
      Figure.fieldsOf(Section.QUEUES).stream().filter(Field::isOfApplications).toList();
  private static final List<Field> IN_PARTITION =
      Figure.fieldsOf(Section.QUEUES).stream().filter(field -> !field.isOfApplications()).toList();

  private static final List<Field> LIMITS =
      IN_PARTITION.stream().filter(Field::isOfQueueLimit).toList();

  /** Those that a parent has the sum of. */
  private static final List<Field> HELD =
      IN_PARTITION.stream()
          .filter(
              field -> field.shape() == Field.Shape.COUNT || field.shape() == Field.Shape.RESOURCES)
          .toList();

  private final ClusterView cluster;
  private final Gauges gauges;
  private final Labels labels;
  private final Map<String, List<String>> resourcesByPartition = new HashMap<>();
  private final Map<String, Map<String, List<RowRecord>>> childrenByPartition = new HashMap<>();

  ClusterMetrics(ClusterView cluster, Gauges gauges) {
    this.cluster = cluster;
    this.gauges = gauges;
    labels = Labels.of("cluster", cluster.name());
    // A partition's resources cover every queue in it, as its row is the sum of theirs.
    cluster
        .partitions()
        .forEach(
            row ->
                resourcesByPartition.put(
                    row.getPartition(), resourcesOf(Section.PARTITIONS, List.of(row))));
    childrenByPartition.put(QueuePaths.ROOT, new HashMap<>());
    for (QueueRow row : cluster.queues()) {
      String parent = QueuePaths.parent(row.getQueue());
      if (parent != null) {
        childrenByPartition
            .computeIfAbsent(parent, first -> new HashMap<>())
            .computeIfAbsent(row.getPartition(), first -> new ArrayList<>())
            .add(new RowRecord(row));
      }
    }
  }

  void addAll() {
    List<String> inSlots = resourcesOf(Section.GROUPS, cluster.groups());
    addRows(Section.GROUPS, MetricScope.GROUP, name -> inSlots);
    addRows(Section.SUBMITTERS, MetricScope.SUBMITTER, name -> List.of());
    addRows(Section.PARTITIONS, MetricScope.PARTITION, this::resources);
    addRows(Section.USERS, MetricScope.USER, name -> resources(RowOrder.ALL_PARTITIONS));
    cluster.queues().forEach(row -> addQueue(new RowRecord(row)));
  }

  private void addRows(
      Section section, MetricScope scope, Function<String, List<String>> resources) {
    for (SpecificRecord record : cluster.rows(section)) {
      RowRecord row = new RowRecord(record);
      Series series = row.series(section);
      gauges.add(
          series.isGrandTotal() ? MetricScope.CLUSTER : scope,
          series.isGrandTotal() ? labels : labels.add(section.nameField(), series.name()),
          row,
          Figure.fieldsOf(section),
          resources.apply(series.name()));
    }
  }

  /**
   * The * row gives only the applications and its own limits: its other figures are sums of the
   * partitions'.
   */
  private void addQueue(RowRecord row) {
    Series series = row.series(Section.QUEUES);
    Labels queue = labels.add("queue", series.name());
    queue = series.isWhole() ? queue : queue.add("partition", series.partition());
    List<Field> fields = series.isWhole() ? APPLICATIONS : IN_PARTITION;
    List<String> resources = resources(series.partition());
    Map<String, List<RowRecord>> children = childrenByPartition.get(series.name());
    long depth = series.name().chars().filter(character -> character == '.').count();
    if (series.isWhole()) {
      Labels across = queue.add("partition", series.partition());
      gauges.add(
          children == null ? MetricScope.QUEUE : MetricScope.PARENT_QUEUE,
          children == null ? across : across.add("depth", Long.toString(depth)),
          row,
          LIMITS,
          resources);
    }
    if (children == null) {
      gauges.add(MetricScope.QUEUE, queue, row, fields, resources);
      return;
    }
    gauges.add(
        MetricScope.PARENT_QUEUE, queue.add("depth", Long.toString(depth)), row, fields, resources);
    List<Field> summed = series.isWhole() ? APPLICATIONS : HELD;
    Amounts direct = directShare(row, children.getOrDefault(series.partition(), List.of()), summed);
    if (!direct.isEmpty()) {
      SpecificRecord share =
          RowWriter.record(
              cluster.name(), 0, 0, series, new RowFigures(direct, Map.of(), direct), false);
      gauges.add(MetricScope.QUEUE, queue, new RowRecord(share), summed, resources);
    }
    if (series.isWhole() && depth == 0) {
      gauges.add(MetricScope.CLUSTER, labels, row, APPLICATIONS, resources);
    }
  }

  /**
   * The part of a parent queue that is in none of its children, which a sum over leaves would miss.
   * Past an overflow the rows are capped, so it is then only a lower bound.
   */
  private static Amounts directShare(
      RowRecord parent, List<RowRecord> children, List<Field> fields) {
    Amounts share = new Amounts();
    for (Field field : fields) {
      Figure figure = Figure.of(field);
      share.add(Measure.count(figure), left(parent, children, row -> row.count(field)));
      for (String resource : parent.byResource(field).keySet()) {
        share.add(
            Measure.of(figure, resource),
            left(parent, children, row -> row.<Long>byResource(field).getOrDefault(resource, 0L)));
      }
    }
    return share;
  }

  private static long left(
      RowRecord parent, List<RowRecord> children, ToLongFunction<RowRecord> figure) {
    long left = figure.applyAsLong(parent);
    for (RowRecord child : children) {
      left = Math.max(0, left - figure.applyAsLong(child));
    }
    return left;
  }

  private List<String> resources(String partition) {
    return resourcesByPartition.getOrDefault(partition, List.of(Units.CPU, Units.MEMORY));
  }

  /** Cores, memory, and each other resource that any of these rows has. */
  private static List<String> resourcesOf(Section section, List<? extends SpecificRecord> rows) {
    Set<String> names = new TreeSet<>(List.of(Units.CPU, Units.MEMORY));
    for (Field field : Figure.fieldsOf(section)) {
      rows.forEach(row -> names.addAll(new RowRecord(row).byResource(field).keySet()));
    }
    return List.copyOf(names);
  }
}
