package io.queuetally.app.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.queuetally.results.report.JsonLists;
import io.queuetally.results.report.Units;
import io.queuetally.schemas.text.TerminalText;
import io.queuetally.topology.figures.Hours;
import java.io.PrintWriter;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The usage report as a table, or as CSV. */
public final class UsageText {
  private static final List<String> PERCENTILES =
      List.of("waitP50Seconds", "waitP90Seconds", "waitP99Seconds", "maxWaitSeconds");

  private UsageText() {}

  public static String table(JsonNode answer) {
    List<String> keys = keys(answer);
    boolean priced = answer.has("prices");
    List<String> waits = new ArrayList<>(List.of("meanWaitSeconds"));
    List<String> headings = new ArrayList<>(keys);
    Stream.of(Hours.values()).map(UsageText::heading).forEach(headings::add);
    headings.addAll(List.of("started", "mean wait"));
    if (!keys.contains("group")) {
      waits.addAll(PERCENTILES);
      headings.addAll(List.of("p50", "p90", "p99", "max"));
    }
    if (priced) {
      headings.add("cost");
    }
    TextTable table = new TextTable(keys.size(), headings);
    for (JsonNode row : answer.path("rows")) {
      List<String> cells = new ArrayList<>();
      keys.forEach(
          key ->
              cells.add(
                  key.equals("partition")
                      ? Units.partition(row.path(key).asText())
                      : row.path(key).asText()));
      Stream.of(Hours.values()).forEach(hours -> cells.add(rounded(row.path(hours.field()))));
      cells.add(row.path("started").asText());
      waits.forEach(field -> cells.add(length(row.path(field))));
      if (priced) {
        cells.add(rounded(row.path("cost")));
      }
      table.add(cells);
    }
    List<JsonNode> clusters = clusters(answer);
    String titles =
        clusters.stream()
            .map(
                one ->
                    "Cluster %s, usage from %s to %s\n"
                        .formatted(
                            TerminalText.safe(SeriesText.cluster(one)),
                            one.path("from").asText(),
                            one.path("to").asText()))
            .collect(joining());
    String silences =
        clusters.stream()
            .map(
                one ->
                    (clusters.size() == 1
                            ? ""
                            : TerminalText.safe(one.path("cluster").asText()) + ": ")
                        + silence(one)
                        + "\n")
            .collect(joining());
    return titles
        + "\n"
        + (answer.path("rows").isEmpty() ? "Nothing was used.\n" : table.render())
        + "\n"
        + silences;
  }

  public static void csv(JsonNode answer, PrintWriter out) {
    List<String> keys = keys(answer).stream().filter(key -> !key.equals("cluster")).toList();
    List<String> figures = new ArrayList<>(Stream.of(Hours.values()).map(Hours::field).toList());
    figures.addAll(List.of("started", "meanWaitSeconds"));
    List<String> range = List.of("from", "to", "silentSeconds");
    // These follow the range, so that the columns of the first release keep their places.
    List<String> last = new ArrayList<>(PERCENTILES);
    if (answer.has("prices")) {
      last.add("cost");
    }
    Csv.print(
        Stream.of(List.of("cluster"), keys, figures, range, last).flatMap(List::stream).toList(),
        out);
    Map<String, JsonNode> clusters =
        clusters(answer).stream().collect(toMap(one -> one.path("cluster").asText(), one -> one));
    JsonLists.items(answer.path("rows"))
        .forEachOrdered(
            row -> {
              String cluster = (row.has("cluster") ? row : answer).path("cluster").asText();
              List<String> cells = new ArrayList<>(List.of(Csv.name(cluster)));
              keys.forEach(key -> cells.add(Csv.name(row.path(key).asText())));
              figures.forEach(field -> cells.add(Csv.value(row.path(field))));
              range.forEach(
                  field ->
                      cells.add(Csv.value(clusters.getOrDefault(cluster, answer).path(field))));
              last.forEach(field -> cells.add(Csv.value(row.path(field))));
              Csv.print(cells, out);
            });
  }

  static String heading(Hours hours) {
    return switch (hours) {
      case CORE -> "core-hours";
      case GIB -> "GiB-hours";
      case GPU -> "GPU-hours";
    };
  }

  static String rounded(JsonNode number) {
    return number.decimalValue().setScale(2, RoundingMode.HALF_EVEN).toString();
  }

  private static List<String> keys(JsonNode answer) {
    return answer.path("by").valueStream().map(JsonNode::asText).toList();
  }

  /** The heading of each cluster in the report. */
  public static List<JsonNode> clusters(JsonNode answer) {
    return answer.has("clusters")
        ? answer.path("clusters").valueStream().toList()
        : List.of(answer);
  }

  private static String silence(JsonNode answer) {
    JsonNode silent = answer.path("silentSeconds");
    String part = length(silent) + " of " + length(answer.path("seconds"));
    if (answer.path("imported").asBoolean()) {
      return silent.asDouble() == 0
          ? "It has no heartbeats, and no gap of over five minutes between its events."
          : "It has no heartbeats; gaps of over five minutes between its events take up %s."
              .formatted(part);
    }
    return silent.asDouble() == 0
        ? "The source was watching throughout, with no gap of over five minutes."
        : "The source was not watching for %s; that time has its last known figures, and what it reported later."
            .formatted(part);
  }

  /** Such as {@code 2d 3h 5s}. */
  static String length(JsonNode seconds) {
    if (seconds.isNull()) {
      return "-";
    }
    Duration time = Duration.ofSeconds(Math.round(seconds.asDouble()));
    String parts =
        "%dd %dh %dm %ds"
            .formatted(
                time.toDays(), time.toHoursPart(), time.toMinutesPart(), time.toSecondsPart())
            .replaceAll("\\b0[dhms] ?", "")
            .strip();
    return parts.isEmpty() ? "0s" : parts;
  }
}
