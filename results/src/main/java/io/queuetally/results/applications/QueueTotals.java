package io.queuetally.results.applications;

import static java.util.stream.Collectors.toMap;

import io.queuetally.results.database.Sql;
import io.queuetally.results.database.StoredCluster;
import io.queuetally.results.database.WaitCounts;
import io.queuetally.results.history.UsageCounters;
import io.queuetally.topology.figures.Hours;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** What the records and history add up to in single queues, without their descendants. */
public final class QueueTotals {
  private final Sql sql;
  private final Map<String, StoredCluster> clusters;

  public QueueTotals(Sql sql) {
    this.sql = sql;
    clusters =
        StoredCluster.all(sql).stream().collect(toMap(StoredCluster::name, cluster -> cluster));
  }

  public boolean hasHistory(String cluster) {
    StoredCluster stored = clusters.get(cluster);
    return stored != null && stored.wholeTo() != null;
  }

  /** The starts in each of {@link WaitCounts}' buckets, and the sum of their waits. */
  public record Waits(List<Long> counts, double seconds) {}

  public Waits waits(String cluster, String queue) {
    return sql.query(
        "SELECT bucket, count, seconds FROM wait_counts WHERE cluster = ? AND queue = ?",
        rows -> {
          List<Long> counts =
              new ArrayList<>(Collections.nCopies(WaitCounts.BOUND_SECONDS.size() + 1, 0L));
          double seconds = 0;
          while (rows.next()) {
            counts.set(rows.getInt(1), rows.getLong(2));
            seconds += rows.getDouble(3);
          }
          return new Waits(counts, seconds);
        },
        cluster,
        queue);
  }

  /** By the cluster's clock; 0 if nothing waits. */
  public double oldestWaitSeconds(String cluster, String queue) {
    StoredCluster stored = clusters.get(cluster);
    return (double)
            sql.number(
                "SELECT max(0, ? - min(waiting_since)) FROM records INDEXED BY records_waiting WHERE cluster = ? AND queue = ? AND waiting",
                stored == null ? 0 : stored.clock(),
                cluster,
                queue)
        / 1000;
  }

  /** When the longest wait in each queue began, in epoch milliseconds. */
  public Map<String, Long> waitingSince(String cluster) {
    return sql.stream(
            "SELECT queue, min(waiting_since) FROM records INDEXED BY records_waiting WHERE cluster = ? AND waiting GROUP BY queue",
            row -> Map.entry(row.getString(1), row.getLong(2)),
            cluster)
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** In the resource's unit times seconds. It does not fall; see {@link UsageCounters}. */
  public double used(String cluster, String queue, Hours hours) {
    return sql.first(
            "SELECT " + hours.resource() + " FROM queue_totals WHERE cluster = ? AND queue = ?",
            row -> row.getDouble(1) / 1000,
            cluster,
            queue)
        .orElse(0.0);
  }

  /**
   * Whether any application has ever started in the queue itself, or used it, or now waits there.
   */
  public boolean hasApplications(String cluster, String queue) {
    return sql.number(
            """
            SELECT EXISTS (SELECT 1 FROM series WHERE cluster = ?1 AND section = 'usage' AND name = ?2)
              OR EXISTS (SELECT 1 FROM records INDEXED BY records_waiting WHERE cluster = ?1 AND queue = ?2 AND waiting)
            """,
            cluster,
            queue)
        == 1;
  }
}
