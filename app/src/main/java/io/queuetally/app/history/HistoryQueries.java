package io.queuetally.app.history;

import static io.queuetally.app.history.Range.shown;
import static io.queuetally.app.view.RowOrder.ALL_PARTITIONS;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.queuetally.app.view.ClusterView;
import io.queuetally.app.view.Section;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The questions that commands and the REST API put to history, answered as JSON. A null cluster is
 * the only one. All throw {@link HistoryException}.
 */
public final class HistoryQueries {
  /** The most steps that are given unless a resolution is asked for. */
  static final int CHART_STEPS = 1500;

  private final HistoryIndex index;
  private final Clock clock;

  public HistoryQueries(HistoryIndex index, Clock clock) {
    this.index = index;
    this.clock = clock;
  }

  /** Every step of one series that the span touches. */
  public ObjectNode series(@Nullable String cluster, SeriesId series, Span span) {
    return series(cluster, series, span, CHART_STEPS);
  }

  ObjectNode series(@Nullable String cluster, SeriesId series, Span span, int wantedSteps) {
    return index.read(all -> series(all.of(cluster), series, span, wantedSteps));
  }

  /** What each queue, user or group used in the span. */
  public ObjectNode usage(@Nullable String cluster, String section, Span span) {
    Section by = SeriesId.section(section);
    return index.read(
        all -> {
          ClusterHistory history = all.of(cluster);
          return new Usage(history, by, span).addTo(heading(history.extent(), section));
        });
  }

  /** The series of a section that have history, including those that are gone. */
  public ObjectNode names(@Nullable String cluster, String section) {
    Section list = SeriesId.section(section);
    return index.read(
        all -> {
          ClusterHistory history = all.of(cluster);
          ObjectNode answer = heading(history.extent(), section);
          ArrayNode names = answer.putArray("series");
          history.series(list.label()).forEach(series -> series.nameIn(names.addObject()));
          return answer;
        });
  }

  ObjectNode heading(Extent extent, String section) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("cluster", extent.cluster())
        .put("asOf", shown(extent.end()))
        .put("stale", clock.millis() - extent.end() > ClusterView.STALE_AFTER.toMillis())
        .put("section", section);
  }

  static void requireKnown(ClusterHistory history, SeriesId series) {
    if (history.has(series)) {
      return;
    }
    List<SeriesId> known = history.series(series.section());
    String partitions =
        known.stream()
            .filter(other -> other.name().equals(series.name()))
            .map(other -> "'" + other.partition() + "'")
            .collect(Collectors.joining(", "));
    throw HistoryException.notFound(
        "cluster '%s' has no history of %s%s"
            .formatted(
                history.extent().cluster(),
                series.described(),
                partitions.isEmpty()
                    ? NearNames.hint(series.name(), known.stream().map(SeriesId::name).toList())
                    : "; its partitions are " + partitions));
  }

  /** A step that begins just as the clock stands has no time in it, and usually nothing to say. */
  static boolean isWorthShowing(Areas step, Steps of, boolean anyStarted) {
    return step.millis() > 0 || anyStarted || of.count() == 1;
  }

  static ObjectNode stepHeading(Areas source) {
    ObjectNode step = JsonNodeFactory.instance.objectNode().put("start", shown(source.start()));
    step.set("seconds", StepRows.seconds(source.millis()));
    step.set("silentSeconds", StepRows.seconds(source.area("silent", null).longValue()));
    return step;
  }

  static void putRange(ObjectNode answer, Extent extent, long from, long to) {
    answer.put("from", shown(Math.max(from, extent.earliest())));
    answer.put("to", shown(Math.min(to, extent.end())));
  }

  private ObjectNode series(ClusterHistory history, SeriesId series, Span span, int wantedSteps) {
    requireKnown(history, series);
    Extent extent = history.extent();
    Steps steps = Steps.choose(extent, span.in(extent), span.step(), wantedSteps);
    ObjectNode answer = series.nameIn(heading(extent, series.section()));
    putRange(answer.put("step", steps.resolution().label()), extent, steps.from(), steps.to());
    PartitionSteps partitions = new PartitionSteps(history, partitionsOf(history, series), steps);
    List<Areas> source = history.each(SeriesId.SOURCE, steps);
    List<Areas> own = history.each(series, steps);
    ArrayNode list = answer.putArray("steps");
    for (int at = 0; at < own.size(); at++) {
      Areas areas = own.get(at);
      if (isWorthShowing(areas, steps, areas.started() > 0)) {
        list.add(
            stepHeading(source.get(at))
                .<ObjectNode>setAll(partitions.at(at).figures(series, areas)));
      }
    }
    return answer;
  }

  private static List<SeriesId> partitionsOf(ClusterHistory history, SeriesId series) {
    if (series.isIn(Section.QUEUES)) {
      return List.of(SeriesId.of(Section.PARTITIONS, series.partition()));
    } else if (!series.isIn(Section.PARTITIONS)) {
      return List.of();
    }
    return series.name().equals(ALL_PARTITIONS)
        ? history.series(series.section())
        : List.of(series);
  }
}
