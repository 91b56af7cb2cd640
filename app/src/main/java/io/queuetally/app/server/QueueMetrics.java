package io.queuetally.app.server;

import static java.util.stream.Collectors.toSet;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.queuetally.results.BadQuestion;
import io.queuetally.results.ClusterView;
import io.queuetally.results.Results;
import io.queuetally.results.RowOrder;
import io.queuetally.results.applications.QueueTotals;
import io.queuetally.results.database.DatabaseFailure;
import io.queuetally.results.database.ResultDatabase;
import io.queuetally.results.database.WaitCounts;
import io.queuetally.schemas.QueuePaths;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.QueueRow;
import io.queuetally.topology.figures.Hours;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Each queue's waits and usage, which come from the database rather than from its row. */
final class QueueMetrics {
  private static final Logger LOG = LoggerFactory.getLogger(QueueMetrics.class);
  private static final int QUEUES_AT_ONCE = 500;
  private static final List<Double> BOUNDS =
      Stream.concat(
              WaitCounts.BOUND_SECONDS.stream().map(Long::doubleValue),
              Stream.of(Double.POSITIVE_INFINITY))
          .toList();

  private record OwnQueue(String cluster, String path) {
    Labels labels() {
      return Labels.of("cluster", cluster, "queue", path);
    }
  }

  private final QueueTotals totals;
  private final OutputStream out;

  private QueueMetrics(QueueTotals totals, OutputStream out) {
    this.totals = totals;
    this.out = out;
  }

  /** Writes nothing while the database cannot be read, as the other figures do not need it. */
  static void write(Results results, ResultDatabase database, OutputStream out) {
    try {
      database.read(
          sql -> {
            new QueueMetrics(new QueueTotals(sql), out)
                .write(results, database.has(ResultTopic.APPLICATIONS));
            return true;
          });
    } catch (BadQuestion | DatabaseFailure e) {
      LOG.debug("A scrape lacks the queues' waits and usage", e);
    }
  }

  private void write(Results results, boolean hasRecords) {
    List<OwnQueue> queues = results.clusters().stream().flatMap(this::queuesOf).toList();
    if (hasRecords) {
      write(queues, this::waits);
      write(queues, this::oldestWaits);
    }
    List<OwnQueue> withHistory =
        queues.stream().filter(queue -> totals.hasHistory(queue.cluster())).toList();
    write(withHistory, some -> used(some, Hours.CORE, "cpu_core_seconds", "Core-seconds", 1000));
    write(
        withHistory,
        some -> used(some, Hours.GIB, "memory_byte_seconds", "Byte-seconds of memory", 1));
    write(withHistory, some -> used(some, Hours.GPU, "gpu_seconds", "GPU-seconds", 1));
  }

  /** The leaves, and the parents that have had applications of their own. */
  private Stream<OwnQueue> queuesOf(ClusterView cluster) {
    Set<String> parents =
        cluster.queues().stream().map(row -> QueuePaths.parent(row.getQueue())).collect(toSet());
    return cluster.queues().stream()
        .filter(row -> row.getPartition().equals(RowOrder.ALL_PARTITIONS))
        .map(QueueRow::getQueue)
        .filter(path -> !parents.contains(path) || totals.hasApplications(cluster.name(), path))
        .map(path -> new OwnQueue(cluster.name(), path));
  }

  private void write(List<OwnQueue> queues, Function<List<OwnQueue>, MetricSnapshot> metric) {
    for (int from = 0; from < queues.size(); from += QUEUES_AT_ONCE) {
      MetricSnapshot part =
          metric.apply(queues.subList(from, Math.min(queues.size(), from + QUEUES_AT_ONCE)));
      OutputStream target = from == 0 ? out : new MetricFamilies.WithoutHeading(out);
      Uncheck.run(
          () -> PrometheusTextFormatWriter.create().write(target, MetricSnapshots.of(part)));
    }
  }

  private MetricSnapshot waits(List<OwnQueue> queues) {
    HistogramSnapshot.Builder metric =
        HistogramSnapshot.builder()
            .name(MetricScope.QUEUE.nameOf("wait_seconds"))
            .help(MetricScope.QUEUE.helpFor("The waits of the applications that have started"));
    for (OwnQueue queue : queues) {
      QueueTotals.Waits waits = totals.waits(queue.cluster(), queue.path());
      metric.dataPoint(
          HistogramDataPointSnapshot.builder()
              .labels(queue.labels())
              .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS, waits.counts()))
              .sum(waits.seconds())
              .build());
    }
    return metric.build();
  }

  private MetricSnapshot oldestWaits(List<OwnQueue> queues) {
    GaugeSnapshot.Builder metric =
        GaugeSnapshot.builder()
            .name(MetricScope.QUEUE.nameOf("oldest_wait_seconds"))
            .help(MetricScope.QUEUE.helpFor("The age of the oldest pending application"));
    queues.forEach(
        queue ->
            metric.dataPoint(
                new GaugeDataPointSnapshot(
                    totals.oldestWaitSeconds(queue.cluster(), queue.path()),
                    queue.labels(),
                    null)));
    return metric.build();
  }

  private MetricSnapshot used(
      List<OwnQueue> queues, Hours hours, String name, String help, int unit) {
    CounterSnapshot.Builder metric =
        CounterSnapshot.builder()
            .name(MetricScope.QUEUE.nameOf("used_" + name))
            .help(MetricScope.QUEUE.helpFor(help + " allocated so far"));
    queues.forEach(
        queue ->
            metric.dataPoint(
                CounterDataPointSnapshot.builder()
                    .labels(queue.labels())
                    .value(totals.used(queue.cluster(), queue.path(), hours) / unit)
                    .build()));
    return metric.build();
  }
}
