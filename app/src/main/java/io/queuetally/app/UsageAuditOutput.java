package io.queuetally.app;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.queuetally.app.text.TextTable;
import io.queuetally.schedulers.audit.AuditedRange;
import io.queuetally.schedulers.audit.Bounds;
import io.queuetally.schedulers.audit.Finding;
import io.queuetally.schedulers.audit.UsageComparison;
import io.queuetally.schemas.text.TerminalText;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The usage part of an audit, as text or JSON. */
final class UsageAuditOutput {
  private static final int DECIMALS = 6;

  private UsageAuditOutput() {}

  static ObjectNode json(UsageAudit audit) {
    ObjectNode usage =
        JsonNodeFactory.instance
            .objectNode()
            .put("cluster", audit.cluster())
            .put("proven", audit.proven());
    AuditedRange range = audit.range();
    usage.put("from", range == null ? null : range.from().toString());
    usage.put("to", range == null ? null : range.to().toString());
    usage.putPOJO("notCompared", audit.notCompared());
    UsageComparison comparison = audit.comparison();
    usage
        .putObject("applications")
        .put("compared", comparison == null ? 0 : comparison.whole())
        .put("crossing", comparison == null ? 0 : comparison.crossing())
        .put("running", comparison == null ? 0 : comparison.running());
    ArrayNode rows = usage.putArray("rows");
    if (comparison != null) {
      for (UsageComparison.Line line : comparison.lines()) {
        rows.addObject()
            .put(line.key().by().label(), line.key().name())
            .put("figure", line.key().figure().field())
            .put("history", line.history().doubleValue())
            .put("schedulerAtLeast", line.scheduler().least().doubleValue())
            .put(
                "schedulerAtMost",
                Optional.ofNullable(line.scheduler().most())
                    .map(BigDecimal::doubleValue)
                    .orElse(null))
            .put("result", word(line.result()));
      }
    }
    return usage;
  }

  static void print(UsageAudit audit, PrintWriter out) {
    AuditedRange range = audit.range();
    UsageComparison comparison = audit.comparison();
    String heading = "Usage of cluster " + TerminalText.safe(audit.cluster());
    if (range == null || comparison == null) {
      out.println(heading);
    } else {
      out.println(heading + " from " + range.from() + " to " + range.to());
      out.println();
      out.print(table(comparison));
      out.println();
      comparison.findings().stream()
          .map(Finding::cause)
          .distinct()
          .forEach(cause -> out.println("Likely cause: " + cause));
      out.println(
          "Applications: %d compared, %d that cross an end of the range, %d still running."
              .formatted(comparison.whole(), comparison.crossing(), comparison.running()));
    }
    audit.notCompared().forEach(part -> out.println("Not compared: " + part));
    out.println(verdict(audit));
  }

  private static String table(UsageComparison comparison) {
    TextTable table =
        new TextTable(4, List.of("By", "Name", "Figure", "Result", "History", "Scheduler"));
    for (UsageComparison.Line line : comparison.lines()) {
      UsageComparison.Key key = line.key();
      table.add(
          List.of(
              key.by().label(),
              key.name(),
              key.figure().field(),
              word(line.result()),
              shown(line.history()),
              shown(line.scheduler())));
    }
    return table.render();
  }

  private static String verdict(UsageAudit audit) {
    long agree = audit.count(UsageComparison.Result.AGREES);
    return audit.proven()
        ? "Usage is proven: all %d figures agree.".formatted(agree)
        : "Usage is not proven: %d figures agree, %d differ and %d are unproven."
            .formatted(
                agree,
                audit.count(UsageComparison.Result.DIFFERS),
                audit.count(UsageComparison.Result.UNPROVEN));
  }

  private static String shown(Bounds bounds) {
    BigDecimal most = bounds.most();
    if (most == null) {
      return "at least " + shown(bounds.least());
    }
    return most.compareTo(bounds.least()) == 0
        ? shown(most)
        : shown(bounds.least()) + " to " + shown(most);
  }

  private static String shown(BigDecimal hours) {
    return hours.setScale(DECIMALS, RoundingMode.HALF_EVEN).toPlainString();
  }

  private static String word(UsageComparison.Result result) {
    return result.name().toLowerCase(Locale.ROOT);
  }
}
