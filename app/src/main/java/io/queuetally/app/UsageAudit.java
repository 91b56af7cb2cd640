package io.queuetally.app;

import com.fasterxml.jackson.databind.JsonNode;
import io.queuetally.results.database.ResultDatabase;
import io.queuetally.results.history.Breakdown;
import io.queuetally.results.history.Extent;
import io.queuetally.results.history.Histories;
import io.queuetally.results.history.HistoryQueries;
import io.queuetally.results.history.Prices;
import io.queuetally.results.history.Span;
import io.queuetally.schedulers.audit.Accounting;
import io.queuetally.schedulers.audit.AuditedRange;
import io.queuetally.schedulers.audit.Finding;
import io.queuetally.schedulers.audit.UsageComparison;
import io.queuetally.topology.figures.Hours;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * History's usage beside a scheduler's accounting, for the part of a range that both have.
 *
 * @param range null, as is the comparison, if there is no such part
 * @param notCompared the parts of the range that were left out, and why
 */
record UsageAudit(
    String cluster,
    @Nullable AuditedRange range,
    @Nullable UsageComparison comparison,
    List<String> notCompared) {

  static UsageAudit of(
      ResultDatabase database, @Nullable String cluster, Span span, UsageAuditOptions.Books books)
      throws IOException, InterruptedException {
    Extent extent = database.read(sql -> new Histories(sql).of(cluster).extent());
    AuditWindow window = new AuditWindow(extent, span.in(extent));
    Optional<Accounting> accounting =
        books.read(window.from().minus(AuditedRange.MARGIN), window.to().plus(AuditedRange.MARGIN));
    if (accounting.isEmpty()) {
      return new UsageAudit(
          extent.cluster(),
          null,
          null,
          List.of("any usage: the scheduler keeps no accounting of finished applications"));
    }
    AuditedRange range = window.narrowTo(accounting.get());
    if (range == null) {
      return new UsageAudit(extent.cluster(), null, null, window.leftOut());
    }
    UsageComparison comparison =
        new UsageComparison(hours(database, extent, range), accounting.get().charges(), range);
    return new UsageAudit(extent.cluster(), range, comparison, window.leftOut());
  }

  List<Finding> findings() {
    return comparison == null ? List.of() : comparison.findings();
  }

  long count(UsageComparison.Result result) {
    return comparison == null ? 0 : comparison.count(result);
  }

  /** Whether every figure is known to be right, for the whole of the range that was asked for. */
  boolean proven() {
    return comparison != null
        && notCompared.isEmpty()
        && count(UsageComparison.Result.AGREES) == comparison.lines().size();
  }

  /** Asks what {@code history --usage} asks, so that it is those figures that are proven. */
  private static Map<UsageComparison.Key, BigDecimal> hours(
      ResultDatabase database, Extent extent, AuditedRange range) {
    Map<UsageComparison.Key, BigDecimal> hours = new HashMap<>();
    HistoryQueries queries = new HistoryQueries(database, Clock.systemUTC());
    Span span = Span.parse(null, range.from().toString(), range.to().toString(), null);
    for (UsageComparison.By by : UsageComparison.By.values()) {
      for (JsonNode row :
          queries
              .usage(extent.cluster(), Breakdown.parse(by.label()), Prices.NONE, span)
              .path("rows")) {
        for (Hours figure : Hours.values()) {
          hours.put(
              new UsageComparison.Key(by, row.path(by.label()).asText(), figure),
              row.path(figure.field()).decimalValue());
        }
      }
    }
    return hours;
  }
}
