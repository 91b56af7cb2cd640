package io.queuetally.results.history;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.queuetally.results.BadQuestion;
import io.queuetally.results.report.JsonLists;
import io.queuetally.topology.figures.Hours;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.history.Resolution;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The usage of one cluster or of several, as JSON. */
final class UsageReport {
  private final Breakdown by;
  private final List<Usage> clusters;

  UsageReport(Histories all, @Nullable String cluster, Breakdown asked, Span span) {
    boolean several =
        cluster == null
            && asked.keys().contains(Breakdown.Key.CLUSTER)
            && all.clusters().size() > 1;
    List<ClusterHistory> chosen =
        several
            ? all.clusters().stream()
                .map(all::of)
                .filter(one -> span.at(one.extent().end()).overlaps(one.extent()))
                .toList()
            : List.of(all.of(cluster));
    if (chosen.isEmpty()) {
      throw BadQuestion.malformed("the range is empty: no cluster has history in it");
    }
    clusters = chosen.stream().map(history -> new Usage(history, span)).toList();
    by =
        asked.keys().isEmpty()
            ? Breakdown.parse(chosen.get(0).total().section() == Section.GROUPS ? "group" : "queue")
            : asked;
  }

  ObjectNode toJson(Function<Extent, ObjectNode> heading, Prices prices, JsonLists lists) {
    List<ObjectNode> headings =
        clusters.stream().map(one -> one.describe(heading.apply(one.extent()))).toList();
    ObjectNode answer = headings.size() == 1 ? headings.get(0).deepCopy() : together(headings);
    Section section = by.section();
    if (section != null) {
      answer.put("section", section.label());
    }
    ArrayNode keys = answer.putArray("by");
    by.keys().forEach(key -> keys.add(key.field()));
    if (by.keys().contains(Breakdown.Key.CLUSTER)) {
      answer.putArray("clusters").addAll(headings);
    }
    prices
        .each()
        .forEach((hours, price) -> answer.withObjectProperty("prices").put(hours.field(), price));
    return lists.put(
        answer,
        "rows",
        clusters.stream().flatMap(one -> one.lines(by)).map(line -> row(line, prices)));
  }

  /** The range that takes in every cluster's own, with the sums of their times. */
  private static ObjectNode together(List<ObjectNode> headings) {
    ObjectNode all = JsonNodeFactory.instance.objectNode().putNull("cluster");
    all.put("from", Collections.min(each(headings, "from", Instant::parse)).toString());
    all.put("to", Collections.max(each(headings, "to", Instant::parse)).toString());
    all.put(
        "step",
        Collections.min(each(headings, "step", label -> Resolution.labelled(label).orElseThrow()))
            .label());
    for (String field : List.of("seconds", "silentSeconds")) {
      all.set(
          field,
          StepRows.seconds(
              headings.stream()
                  .mapToLong(one -> Math.round(one.path(field).asDouble() * 1000))
                  .sum()));
    }
    all.put("rounded", each(headings, "rounded", Boolean::valueOf).contains(true));
    all.put("complete", !each(headings, "complete", Boolean::valueOf).contains(false));
    return all.put(
        "startsWithoutRecords",
        headings.stream().mapToLong(one -> one.path("startsWithoutRecords").asLong()).sum());
  }

  private static <T> List<T> each(
      List<ObjectNode> headings, String field, Function<String, T> parser) {
    return headings.stream().map(one -> parser.apply(one.path(field).asText())).toList();
  }

  private static ObjectNode row(Usage.Line line, Prices prices) {
    ObjectNode row = line.keys();
    Used used = line.used();
    for (Hours hours : Hours.values()) {
      row.set(hours.field(), StepRows.hours(hours, used.area(hours)));
    }
    row.put("started", used.started());
    row.set(
        "meanWaitSeconds",
        used.started() == 0
            ? row.nullNode()
            : StepRows.number(Areas.quotient(used.waitMillis(), 1000 * used.started())));
    for (int at = RecordedStarts.PERCENTILES.size() - 1; at >= 0; at--) {
      row.set(
          RecordedStarts.PERCENTILES.get(at).getKey(),
          line.waits().isEmpty() ? row.nullNode() : StepRows.seconds(line.waits().get(at)));
    }
    return prices.each().isEmpty() ? row : row.put("cost", prices.cost(used));
  }
}
