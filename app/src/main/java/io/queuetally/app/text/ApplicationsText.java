package io.queuetally.app.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.queuetally.results.report.JsonLists;
import io.queuetally.results.report.Units;
import io.queuetally.schemas.text.TerminalText;
import io.queuetally.topology.figures.Hours;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A page of application records as a table, or as CSV. */
public final class ApplicationsText {
  private static final List<String> NAMES =
      List.of("id", "queue", "user", "partitions", "state", "reason", "detail");
  private static final List<String> FIELDS =
      List.of(
          "id",
          "queue",
          "user",
          "partitions",
          "state",
          "count",
          "reason",
          "detail",
          "submittedAt",
          "startedAt",
          "finishedAt",
          "waitSeconds",
          "coreHours",
          "gibHours",
          "gpuHours",
          "partialUsage");

  private ApplicationsText() {}

  public static String table(JsonNode answer) {
    List<JsonNode> page = answer.path("applications").valueStream().toList();
    boolean anyReason = page.stream().anyMatch(one -> one.hasNonNull("reason"));
    TableColumns<JsonNode> columns =
        new TableColumns<>(page)
            .name("id", one -> one.path("id").asText())
            .name("queue", one -> one.path("queue").asText())
            .name("user", one -> one.path("user").asText())
            .nameIfAny(
                "partitions",
                one -> partitions(one).isEmpty() ? null : partitions(one, Units::partition))
            .name(
                "state",
                one ->
                    one.path("state").asText()
                        + (one.path("count").asLong() == 1 ? "" : " x" + one.path("count")))
            .name(
                "submitted (UTC)",
                one -> one.path("submittedAt").asText().substring(0, 19).replace('T', ' '))
            .figure("", "wait", one -> UsageText.length(one.path("waitSeconds")));
    for (Hours hours : Hours.values()) {
      if (hours == Hours.CORE
          || page.stream().anyMatch(one -> one.path(hours.field()).asDouble() != 0)) {
        columns.figure(
            "",
            UsageText.heading(hours),
            one ->
                UsageText.rounded(one.path(hours.field()))
                    + (one.path("partialUsage").asBoolean() ? "+" : ""));
      }
    }
    String table = columns.render();
    StringBuilder text =
        new StringBuilder(
            TerminalText.safe(
                "Cluster %s, applications as of %s%s"
                    .formatted(
                        SeriesText.cluster(answer),
                        answer.path("asOf").asText(),
                        answer.path("stale").asBoolean() ? " (STALE)" : "")));
    text.append('\n').append(anyReason ? withReasons(table, page) : table).append('\n');
    text.append(
        answer.path("total").asLong() == 0
            ? "No application matches."
            : page.size() + " of " + answer.path("total") + " shown.");
    if (page.stream().anyMatch(one -> one.path("partialUsage").asBoolean())) {
      text.append(" A + marks usage that leaves out the time under 0.1.0.");
    }
    if (answer.hasNonNull("next")) {
      text.append(TerminalText.safe(" Next page: --after=" + answer.path("next").asText()));
    }
    return text.append('\n').toString();
  }

  public static void csv(JsonNode answer, PrintWriter out) {
    Csv.print(Stream.concat(Stream.of("cluster"), FIELDS.stream()).toList(), out);
    String cluster = Csv.name(answer.path("cluster").asText());
    JsonLists.items(answer.path("applications"))
        .forEachOrdered(
            one ->
                Csv.print(
                    Stream.concat(
                            Stream.of(cluster), FIELDS.stream().map(field -> cell(one, field)))
                        .toList(),
                    out));
  }

  /** The scheduler's words may be long, so they end each line, where they widen no column. */
  private static String withReasons(String table, List<JsonNode> page) {
    List<String> lines = table.strip().lines().toList();
    StringBuilder text = new StringBuilder("\n").append(lines.get(0)).append("  why it waits\n");
    for (int row = 0; row < page.size(); row++) {
      JsonNode one = page.get(row);
      String why =
          one.path("reason").asText("")
              + (one.hasNonNull("detail") ? ": " + one.path("detail").asText() : "");
      text.append(lines.get(row + 1))
          .append(why.isEmpty() ? "" : "  " + TerminalText.safe(why))
          .append('\n');
    }
    return text.toString();
  }

  private static String cell(JsonNode application, String field) {
    JsonNode value = application.path(field);
    if (NAMES.contains(field)) {
      return Csv.name(value.isArray() ? partitions(application) : value.asText(""));
    }
    return value.isBoolean() ? value.asText() : Csv.value(value);
  }

  private static String partitions(JsonNode application) {
    return partitions(application, name -> name);
  }

  private static String partitions(JsonNode application, UnaryOperator<String> shown) {
    return application
        .path("partitions")
        .valueStream()
        .map(JsonNode::asText)
        .map(shown)
        .collect(joining(","));
  }
}
