package io.queuetally.app.prometheus;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.queuetally.app.view.ClusterView;
import io.queuetally.app.view.Results;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;

/** One snapshot of the view in Prometheus' text format. */
public final class Scrape {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private Scrape() {}

  public static void write(Results results, ProcessHealth health, Instant now, OutputStream out)
      throws IOException {
    Gauges gauges = new Gauges();
    for (ClusterView cluster : results.clusters()) {
      PoolMetrics.add(cluster, gauges);
      new SchedulerMetrics(cluster, gauges).addAll();
    }
    List<MetricSnapshot> all = gauges.snapshots();
    all.addAll(HealthMetrics.ofClusters(results, now));
    all.addAll(HealthMetrics.ofProcess(health));
    PrometheusTextFormatWriter.create().write(out, new MetricSnapshots(all));
  }
}
