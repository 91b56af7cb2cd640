package io.queuetally.results.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.results.ApplicationRecord;
import io.queuetally.schemas.results.ApplicationStart;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.schemas.results.SlotStep;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.history.Resolution;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Writes result records to their tables, within one transaction. */
final class TableWriter {
  private static final List<String> DATA =
      List.of(
          "clusters",
          "series",
          "steps",
          "slot_steps",
          "records",
          "wait_counts",
          "series_totals",
          "queue_totals");

  private final Sql sql;
  private final Map<List<String>, Long> seriesIds = new HashMap<>();

  /** The same by the names in a step, which spares decoding those of the section usage. */
  private final Map<List<String>, Long> stepSeriesIds = new HashMap<>();

  private final Map<Long, Long> usageChangedFrom = new HashMap<>();
  private final Map<String, Long> newestSteps = new HashMap<>();
  private long epoch;

  TableWriter(Sql sql) {
    this.sql = sql;
    epoch = sql.number("SELECT epoch FROM progress");
  }

  /** Whether a record of this epoch counts. The first of a new epoch voids all that is stored. */
  boolean admits(long recordEpoch) {
    if (recordEpoch > epoch) {
      epoch = recordEpoch;
      DATA.forEach(table -> sql.update("DELETE FROM " + table));
      seriesIds.clear();
      stepSeriesIds.clear();
      usageChangedFrom.clear();
      newestSteps.clear();
      sql.update("UPDATE progress SET epoch = ?", epoch);
    }
    return recordEpoch == epoch;
  }

  void put(HistoryStep step) {
    if (!admits(step.getEpoch())) {
      return;
    }
    long series =
        stepSeriesIds.computeIfAbsent(
            List.of(step.getCluster(), step.getSection(), step.getName(), step.getPartition()),
            key -> seriesId(seriesColumns(key.get(0), key.get(1), key.get(2), key.get(3))));
    long start = step.getStart().toEpochMilli();
    sql.update(
        "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?)",
        millis(step.getResolution()),
        series,
        start,
        StoredStep.figures(step));
    newestSteps.put(step.getCluster(), step.getAsOf().toEpochMilli());
    if (step.getSection().equals(Section.USAGE.label())) {
      usageChangedFrom.merge(series, start, Math::min);
    }
  }

  /** By its key in the topic. */
  void deleteStep(List<String> key) {
    List<String> series = seriesColumns(key.get(0), key.get(2), key.get(3), key.get(4));
    sql.update(
        "DELETE FROM steps WHERE millis = ? AND series = ? AND start = ?",
        millis(key.get(1)),
        knownId(series),
        Instant.parse(key.get(5)).toEpochMilli());
  }

  void put(SlotStep step, int kafkaPartition, long offset) {
    if (admits(step.getEpoch())) {
      sql.update(
          "INSERT OR REPLACE INTO slot_steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          step.getCluster(),
          step.getName(),
          step.getStart().toEpochMilli(),
          step.getStepSeconds() * 1000,
          step.getPresentMillis(),
          step.getLoadAvgArea(),
          step.getKeyboardIdleArea(),
          step.getStatedAt().toEpochMilli(),
          step.getUntil().toEpochMilli(),
          step.getState(),
          step.getLoadAvg(),
          step.getKeyboardIdle(),
          kafkaPartition,
          offset);
    }
  }

  void deleteSlotStep(List<String> key) {
    sql.update(
        "DELETE FROM slot_steps WHERE cluster = ? AND name = ? AND start = ?",
        key.get(0),
        key.get(1),
        Instant.parse(key.get(2)).toEpochMilli());
  }

  void put(ApplicationRecord record) {
    if (!admits(record.getEpoch())) {
      return;
    }
    String cluster = record.getCluster();
    ApplicationStart start = record.getStart();
    Long startSeries = null;
    if (start != null) {
      String partition = record.getPartitions().isEmpty() ? "" : record.getPartitions().get(0);
      startSeries =
          seriesId(
              List.of(
                  cluster, Section.USAGE.label(), start.getQueue(), start.getUser(), partition));
      if (sql.number(
              "SELECT started_at IS NOT NULL FROM records WHERE cluster = ? AND id = ?",
              cluster,
              record.getId())
          == 0) {
        WaitCounts.add(sql, cluster, start.getQueue(), start.getWaitMillis(), start.getCount());
      }
    }
    sql.update(
        "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        cluster,
        record.getId(),
        record.getQueue(),
        record.getUser(),
        new String(ResultKeys.encode(record.getPartitions().toArray(String[]::new)), UTF_8),
        record.getState(),
        record.getCount(),
        record.getReason() != null && record.getCount() > 0,
        record.getReason(),
        record.getDetail(),
        record.getSubmittedAt().toEpochMilli(),
        record.getFinishedAt() == null ? Tables.UNFINISHED : record.getFinishedAt().toEpochMilli(),
        start == null ? null : start.getTime().toEpochMilli(),
        startSeries,
        start == null ? null : start.getCount(),
        start == null ? null : start.getWaitMillis(),
        record.getUsageAsOf().toEpochMilli(),
        record.getPartialUsage(),
        of(record.getUsage(), "cpu"),
        of(record.getAllocated(), "cpu"),
        of(record.getUsage(), "memory"),
        of(record.getAllocated(), "memory"),
        of(record.getUsage(), "gpu"),
        of(record.getAllocated(), "gpu"),
        Objects.requireNonNullElse(record.getWaitingAgainSince(), record.getSubmittedAt())
            .toEpochMilli());
  }

  void deleteRecord(List<String> key) {
    sql.update("DELETE FROM records WHERE cluster = ? AND id = ?", key.get(0), key.get(1));
  }

  void put(ClusterRevision revision) {
    if (admits(revision.getEpoch()) && revision.getEarliest() != null) {
      sql.update(
          "INSERT INTO clusters (cluster, revision) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET revision = ?2",
          revision.getCluster(),
          Utils.toArray(Uncheck.get(revision::toByteBuffer)));
    }
  }

  /** Notes that all the steps up to this revision have been written. */
  void confirm(ClusterRevision revision) {
    if (revision.getEpoch() == epoch && revision.getHistoryAsOf() != null) {
      sql.update(
          "UPDATE clusters SET whole_to = ?2 WHERE cluster = ?1 AND (whole_to IS NULL OR whole_to < ?2)",
          revision.getCluster(),
          revision.getHistoryAsOf().toEpochMilli());
    }
  }

  /**
   * Clears away what a dropped cluster's own deletions do not reach. If it has begun again since,
   * its new steps and records stay, and its counters start over from those.
   */
  void forget(String cluster) {
    newestSteps.remove(cluster);
    seriesIds.clear();
    stepSeriesIds.clear();
    sql.update("DELETE FROM clusters WHERE cluster = ?", cluster);
    sql.update("DELETE FROM queue_totals WHERE cluster = ?", cluster);
    sql.update(
        "DELETE FROM series_totals WHERE series IN (SELECT id FROM series WHERE cluster = ?)",
        cluster);
    sql.update(
        "DELETE FROM series WHERE cluster = ? AND NOT "
            + Tables.HAS_STEPS
            + " AND NOT EXISTS (SELECT 1 FROM records WHERE start_series = series.id)",
        cluster);
    sql.update(
        "UPDATE series SET changed_from = 0 WHERE cluster = ? AND section = 'usage'", cluster);
    WaitCounts.recount(sql, cluster);
  }

  /** Writes what it has gathered. */
  void finish() {
    usageChangedFrom.forEach(
        (series, start) ->
            sql.update(
                "UPDATE series SET changed_from = ?2 WHERE id = ?1 AND (changed_from IS NULL OR changed_from > ?2)",
                series,
                start));
    newestSteps.forEach(
        (cluster, asOf) ->
            sql.update(
                "INSERT INTO clusters (cluster, newest_step) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET newest_step = ?2",
                cluster,
                asOf));
  }

  private long seriesId(List<String> columns) {
    Long id = knownId(columns);
    if (id == null) {
      id =
          sql.number(
              "INSERT INTO series (cluster, section, name, user, partition) VALUES (?, ?, ?, ?, ?) RETURNING id",
              columns.toArray());
      seriesIds.put(columns, id);
    }
    return id;
  }

  private @Nullable Long knownId(List<String> columns) {
    return seriesIds.computeIfAbsent(
        columns,
        absent ->
            sql.first(Tables.SERIES_ID, row -> row.getLong(1), columns.toArray()).orElse(null));
  }

  private static List<String> seriesColumns(
      String cluster, String section, String name, String partition) {
    List<String> names =
        section.equals(Section.USAGE.label())
            ? ResultKeys.decode(name.getBytes(UTF_8))
            : List.of(name, "");
    return List.of(cluster, section, names.get(0), names.get(1), partition);
  }

  private static long millis(String resolution) {
    return Resolution.labelled(resolution).orElseThrow().millis();
  }

  private static String of(Map<String, BigDecimal> amounts, String resource) {
    return amounts.getOrDefault(resource, BigDecimal.ZERO).toPlainString();
  }
}
