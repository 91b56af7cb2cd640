package io.queuetally.app.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.queuetally.app.history.SeriesId;
import io.queuetally.app.history.Span;
import java.util.Objects;

/** Past figures. */
record HistoryApi(Sources sources) {
  ObjectNode series(Query query) {
    SeriesId series =
        SeriesId.parse(query.required("section"), query.text("name"), query.text("partition"));
    return sources.history.series(query.text("cluster"), series, span(query));
  }

  ObjectNode names(Query query) {
    return sources.history.names(query.text("cluster"), query.required("section"));
  }

  ObjectNode usage(Query query) {
    String by = Objects.requireNonNullElse(query.text("by"), "queues");
    return sources.history.usage(query.text("cluster"), by, span(query));
  }

  private static Span span(Query query) {
    return Span.parse(query.text("last"), query.text("from"), query.text("to"), query.text("step"));
  }
}
