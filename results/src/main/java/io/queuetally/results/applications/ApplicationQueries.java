package io.queuetally.results.applications;

import static io.queuetally.results.applications.ApplicationFilter.numbered;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.queuetally.results.BadQuestion;
import io.queuetally.results.database.ResultDatabase;
import io.queuetally.results.database.Sql;
import io.queuetally.results.database.StoredCluster;
import io.queuetally.results.database.Tables;
import io.queuetally.results.history.StepRows;
import io.queuetally.results.report.JsonLists;
import io.queuetally.results.report.ReportJson;
import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.topology.figures.Hours;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists application records as JSON. A null cluster is the only one. All throw {@link BadQuestion}.
 */
public final class ApplicationQueries {
  public static final int USUAL_PAGE = 100;
  public static final int LARGEST_PAGE = 10_000;

  /** The limit that gives all matches. */
  public static final int EVERY_MATCH = -1;

  private final ResultDatabase database;
  private final Clock clock;

  public ApplicationQueries(ResultDatabase database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** A page in the order of a field, largest first, and how many match in all. */
  public ObjectNode page(
      @Nullable String cluster,
      ApplicationFilter filter,
      @Nullable String sort,
      int limit,
      @Nullable String after) {
    return ask(cluster, filter, sort, limit, after, JsonLists.HELD, answer -> {});
  }

  /** The same, handed over while the database is open. Its list is read as it is written. */
  public void stream(
      @Nullable String cluster,
      ApplicationFilter filter,
      @Nullable String sort,
      int limit,
      @Nullable String after,
      Consumer<ObjectNode> writer) {
    ask(cluster, filter, sort, limit, after, JsonLists.STREAMED, writer);
  }

  private ObjectNode ask(
      @Nullable String name,
      ApplicationFilter filter,
      @Nullable String sort,
      int limit,
      @Nullable String after,
      JsonLists lists,
      Consumer<ObjectNode> writer) {
    SortField field = sort == null ? SortField.USUAL : SortField.named(sort);
    PageCursor cursor = after == null ? null : PageCursor.parse(after, field);
    database.catchUp();
    database.require(ResultTopic.APPLICATIONS);
    return database.read(
        sql -> {
          StoredCluster cluster = StoredCluster.choose(StoredCluster.all(sql), name);
          List<Object> values = new ArrayList<>();
          String matches = filter.toSql(cluster, values);
          ObjectNode answer = ReportJson.heading(cluster.revision(), clock.instant());
          answer
              .put("total", sql.number("SELECT count(*)" + matches, values.toArray()))
              .putNull("next");
          if (field.equals(SortField.USUAL) && limit != EVERY_MATCH) {
            matches +=
                " AND submitted_at >= "
                    + numbered(earliestOnPage(sql, matches, values, cursor, limit), values);
          }
          long sortedAt = cursor == null ? cluster.clock() : cursor.clock();
          // Only the rows' numbers are sorted, and one more than the page shows whether another
          // follows.
          Stream<Place> places =
              sql.stream(
                  ordered(matches, field, sortedAt, cursor, values)
                      + " LIMIT "
                      + numbered(limit == EVERY_MATCH ? limit : limit + 1, values),
                  row ->
                      new Place(
                          row.getLong(1),
                          new PageCursor(
                              field.name(), sortedAt, row.getObject(2), row.getString(3))),
                  values.toArray());
          if (limit != EVERY_MATCH) {
            List<Place> page = places.toList();
            answer.put("next", page.size() > limit ? page.get(limit - 1).cursor().text() : null);
            places = page.stream().limit(limit);
          }
          lists.put(
              answer,
              "applications",
              places.map(
                  place ->
                      sql.first(
                              "SELECT * FROM records WHERE rowid = ?",
                              row -> toJson(row, cluster.clock()),
                              place.row())
                          .orElseThrow()));
          writer.accept(answer);
          return answer;
        });
  }

  private record Place(long row, PageCursor cursor) {}

  /**
   * No submission on the page is earlier. The indexes alone tell this, which saves reading the id
   * of every match to break ties.
   */
  private static long earliestOnPage(
      Sql sql, String matches, List<Object> ofMatches, @Nullable PageCursor after, int limit) {
    List<Object> values = new ArrayList<>(ofMatches);
    String earlier = after == null ? "" : " AND submitted_at < " + numbered(after.value(), values);
    return sql.first(
            "SELECT submitted_at"
                + matches
                + earlier
                + " ORDER BY 1 DESC LIMIT 1 OFFSET "
                + numbered(limit, values),
            row -> row.getLong(1),
            values.toArray())
        .orElse(Long.MIN_VALUE);
  }

  private static String ordered(
      String matches,
      SortField field,
      long clock,
      @Nullable PageCursor after,
      List<Object> values) {
    String key = field.expression().replace(SortField.CLOCK, numbered(clock, values));
    String later =
        after == null
            ? ""
            : " AND %1$s <= %2$s AND (%1$s < %2$s OR id > %3$s)"
                .formatted(key, numbered(after.value(), values), numbered(after.id(), values));
    return "SELECT rowid, %s, id%s%s ORDER BY 2 DESC, id".formatted(key, matches, later);
  }

  private static ObjectNode toJson(ResultSet row, long clock) throws SQLException {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("id", row.getString("id"))
        .put("queue", row.getString("queue"))
        .put("user", row.getString("user"));
    ResultKeys.decode(row.getBytes("partitions")).forEach(json.putArray("partitions")::add);
    json.put("state", row.getString("state")).put("count", row.getLong("count"));
    json.put("reason", row.getString("reason")).put("detail", row.getString("detail"));
    json.put("submittedAt", time(row, "submitted_at"))
        .put("startedAt", time(row, "started_at"))
        .put("finishedAt", time(row, "finished_at"));
    Long wait = Sql.optional(row, "wait_millis");
    if (row.getBoolean("waiting")) {
      wait = Math.max(0, clock - row.getLong("waiting_since"));
    }
    json.set("waitSeconds", wait == null ? json.nullNode() : StepRows.seconds(wait));
    BigInteger since = BigInteger.valueOf(Math.max(0, clock - row.getLong("usage_as_of")));
    for (Hours hours : Hours.values()) {
      BigInteger held = new BigInteger(row.getString(hours.resource())).multiply(since);
      json.set(
          hours.field(),
          StepRows.hours(
              hours, new BigInteger(row.getString(hours.resource() + "_area")).add(held)));
    }
    return json.put("partialUsage", row.getBoolean("partial_usage"));
  }

  private static @Nullable String time(ResultSet row, String column) throws SQLException {
    Long millis = Sql.optional(row, column);
    return millis == null || millis == Tables.UNFINISHED
        ? null
        : Instant.ofEpochMilli(millis).toString();
  }
}
