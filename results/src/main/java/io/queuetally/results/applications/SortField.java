package io.queuetally.results.applications;

import static java.util.stream.Collectors.joining;

import io.queuetally.results.BadQuestion;
import io.queuetally.results.database.Tables;
import io.queuetally.topology.figures.Hours;
import java.util.List;

/**
 * A field by which applications can be sorted.
 *
 * @param expression its value in SQL, never null, with the cluster's clock as {@code :clock}
 */
record SortField(String name, String expression) {
  static final String CLOCK = ":clock";
  static final SortField USUAL = new SortField("submittedAt", "submitted_at");

  private static final List<SortField> ALL =
      List.of(
          USUAL,
          new SortField("startedAt", "coalesce(started_at, -1)"),
          new SortField(
              "finishedAt", "coalesce(nullif(finished_at, " + Tables.UNFINISHED + "), -1)"),
          new SortField(
              "waitSeconds",
              "iif(waiting, max(0, :clock - waiting_since), coalesce(wait_millis, -1))"),
          of(Hours.CORE),
          of(Hours.GIB),
          of(Hours.GPU),
          new SortField("count", "count"),
          new SortField("id", "id"),
          new SortField("queue", "queue"),
          new SortField("user", "user"),
          new SortField("state", "state"),
          new SortField("reason", "coalesce(reason, '')"));

  static SortField named(String name) {
    return ALL.stream()
        .filter(field -> field.name.equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                BadQuestion.malformed(
                    "applications cannot be sorted by '%s'; the fields are %s"
                        .formatted(
                            name, ALL.stream().map(SortField::name).collect(joining(", ")))));
  }

  private static SortField of(Hours hours) {
    return new SortField(
        hours.field(),
        "(CAST(%1$s_area AS REAL) + 1.0 * %1$s * max(0, :clock - usage_as_of))"
            .formatted(hours.resource()));
  }
}
