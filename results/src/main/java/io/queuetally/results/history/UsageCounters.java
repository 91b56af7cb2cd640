package io.queuetally.results.history;

import static java.util.Objects.requireNonNull;

import io.queuetally.results.database.Sql;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.Hours;
import io.queuetally.topology.figures.Measure;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Out;
import java.util.HashSet;
import java.util.Set;

/**
 * Keeps what each queue's own applications have ever used, for Prometheus. History can be revised
 * downward and a counter must not fall, so a total stands still until history has passed it again.
 */
public final class UsageCounters {
  private final ClusterHistory history;
  private final Extent extent;
  private final Resolution resolution;
  private final Sql sql;

  private UsageCounters(ClusterHistory history) {
    this.history = history;
    extent = history.extent();
    resolution = extent.coarsest();
    sql = history.sql();
  }

  /** Takes in the series that have changed, and those that still hold something. */
  public static void update(Sql sql) {
    Histories all = new Histories(sql);
    all.clusters().forEach(cluster -> new UsageCounters(all.of(cluster)).update());
  }

  private void update() {
    String cluster = extent.cluster();
    // Once history's start has been cut off, the old totals would never be reached again.
    if (sql.number(
            "SELECT count(*) FROM queue_totals WHERE cluster = ? AND earliest < ?",
            cluster,
            extent.earliest())
        > 0) {
      sql.update("DELETE FROM queue_totals WHERE cluster = ?", cluster);
      sql.update(
          "DELETE FROM series_totals WHERE series IN (SELECT id FROM series WHERE cluster = ?)",
          cluster);
      sql.update(
          "UPDATE series SET changed_from = 0 WHERE cluster = ? AND section = 'usage'", cluster);
    }
    Set<String> queues = new HashSet<>();
    sql.each(
        """
        SELECT id, name, changed_from, settled_to, settled FROM series INDEXED BY series_changed
        LEFT JOIN series_totals ON series_totals.series = id WHERE cluster = ? AND changed_from IS NOT NULL
        """,
        row -> {
          byte[] settled = row.getBytes(5);
          count(
              row.getLong(1),
              row.getLong(3),
              row.getLong(4),
              settled == null ? new Amounts() : Amounts.read(new In(settled)));
          queues.add(row.getString(2));
        },
        cluster);
    for (String queue : queues) {
      sql.update(
          """
          INSERT INTO queue_totals SELECT ?1, ?2, ?3, total(cpu), total(memory), total(gpu)
          FROM series CROSS JOIN series_totals ON series_totals.series = id
          WHERE cluster = ?1 AND section = 'usage' AND name = ?2
          ON CONFLICT DO UPDATE SET earliest = ?3, cpu = max(cpu, excluded.cpu),
            memory = max(memory, excluded.memory), gpu = max(gpu, excluded.gpu)
          """,
          cluster,
          queue,
          extent.earliest());
    }
  }

  /** The sum of the steps before the current one is kept, so that few need reading next time. */
  private void count(long series, long changedFrom, long settledTo, Amounts kept) {
    long oldest = requireNonNull(extent.keptFrom().get(resolution));
    // Where even the coarsest steps expire, summing them again would lose those that are gone.
    boolean again = changedFrom < settledTo && oldest <= extent.earliest();
    long from = again ? oldest : Math.max(oldest, settledTo);
    long current = Math.max(from, resolution.startOf(extent.end()));
    Amounts settled = again ? new Amounts() : kept;
    if (from < current) {
      add(settled, history.sum(series, new Steps(resolution, from, current)));
    }
    Areas latest =
        history.sum(series, new Steps(resolution, current, current + resolution.millis()));
    Amounts total = add(settled.copy(), latest);
    Out bytes = new Out();
    settled.write(bytes);
    sql.update(
        "INSERT OR REPLACE INTO series_totals VALUES (?, ?, ?, ?, ?, ?)",
        series,
        current,
        bytes.toBytes(),
        total.get(measure(Hours.CORE)).doubleValue(),
        total.get(measure(Hours.GIB)).doubleValue(),
        total.get(measure(Hours.GPU)).doubleValue());
    sql.update(
        "UPDATE series SET changed_from = ? WHERE id = ?",
        latest.closing().isEmpty() ? null : current,
        series);
  }

  private static Amounts add(Amounts sum, Areas areas) {
    for (Hours hours : Hours.values()) {
      sum.add(measure(hours), areas.area(measure(hours)));
    }
    return sum;
  }

  private static Measure measure(Hours hours) {
    return Measure.of(Figure.ALLOCATED, hours.resource());
  }
}
