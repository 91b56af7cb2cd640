package io.queuetally.benchmarks.comparison;

import io.queuetally.benchmarks.comparison.contenders.Contender;
import io.queuetally.benchmarks.comparison.interfaces.Interfaces;
import io.queuetally.benchmarks.comparison.parts.Latency;
import io.queuetally.benchmarks.comparison.parts.Million;
import io.queuetally.benchmarks.comparison.parts.Spread;
import io.queuetally.benchmarks.comparison.parts.Throughput;
import io.queuetally.benchmarks.comparison.workload.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A report as Markdown tables. */
final class Tables {
  private static final Map<Contender, Double> LEAST_COLD =
      Map.of(Contender.DSL, 1.4, Contender.FLINK, 1.8);
  private static final Map<Contender, Double> LEAST_WARM =
      Map.of(Contender.DSL, 2.0, Contender.FLINK, 2.5);
  private static final int MILLION = 1_000_000;

  private final StringBuilder text = new StringBuilder();

  private Tables() {}

  static String of(Report report) {
    Tables tables = new Tables();
    tables.text.append(report.machine()).append("; heap ").append(report.tuning().heap());
    tables.text.append("\n\n");
    if (report.throughput() != null) {
      tables.contenders("Cold", report.site(), report.throughput());
    }
    if (report.warm() != null) {
      tables.contenders("Warm", report.site(), report.warm());
    }
    if (report.interfaces() != null) {
      tables.interfaces(report.interfaces());
    }
    tables.header("Measure", "Result", "Target", "Met");
    report
        .ratios()
        .forEach((other, ratio) -> tables.ratio("Cold", other, ratio, LEAST_COLD.get(other)));
    report
        .warmRatios()
        .forEach((other, ratio) -> tables.ratio("Warm", other, ratio, LEAST_WARM.get(other)));
    if (report.latency() != null) {
      tables.latency(report.latency());
    }
    if (report.million() != null) {
      tables.million(report.million());
    }
    if (report.scaling() != null) {
      tables.scaling("things", report.scaling().thingsRatio());
      tables.scaling("queues", report.scaling().queuesRatio());
    }
    return tables.text.toString();
  }

  private void contenders(String when, Site site, Throughput throughput) {
    text.append(
            when
                + ": "
                + number(site.events(), 0)
                + " timed events of "
                + throughput.mix()
                + ", ending with ")
        .append(number(throughput.liveThings(), 0) + " live things. Median (range).\n\n");
    header(
        "Contender",
        "Events a second",
        "CPU-s a million",
        "Without the compiler",
        "Broker CPU-s a million",
        "Peak resident MiB",
        "Bytes written an event");
    throughput
        .contenders()
        .forEach(
            (contender, runs) ->
                row(
                    contender.title(),
                    spread(runs.eventsPerSecond(), 0),
                    spread(runs.cpuSecondsPerMillion(), 1),
                    number(runs.cpuSecondsPerMillionWithoutCompiler().median(), 1),
                    number(runs.brokerCpuSecondsPerMillion().median(), 1),
                    number(runs.peakResidentMib().most(), 0),
                    number(runs.bytesWrittenPerEvent().median(), 1)));
    text.append('\n');
  }

  private void ratio(String when, Contender other, double ratio, @Nullable Double least) {
    if (least != null) {
      target(
          when + " throughput against " + other.title(),
          number(ratio, 2) + " times",
          "at least " + least,
          ratio >= least);
    }
  }

  private void interfaces(Interfaces interfaces) {
    header("Interface", "Small, 0.1.0", "Small, now", "Large, 0.1.0", "Large, now");
    for (String name : interfaces.small().now().keySet()) {
      List<String> cells = new ArrayList<>(List.of(name));
      for (Interfaces.Pair pair : List.of(interfaces.small(), interfaces.large())) {
        for (Map<String, Double> figures : List.of(pair.released(), pair.now())) {
          Double figure = figures.get(name);
          cells.add(figure == null ? "" : number(figure, figure < 1 ? 3 : figure < 100 ? 1 : 0));
        }
      }
      row(cells.toArray(String[]::new));
    }
    text.append("\nIn seconds, unless the row says otherwise.\n\n");
  }

  private void latency(Latency latency) {
    target(
        "Sent to committed, at " + number(latency.eventsPerSecond(), 0) + " events a second",
        "p50 %s ms, p99 %s ms, longest %s ms"
            .formatted(
                number(latency.p50Millis(), 0),
                number(latency.p99Millis(), 0),
                number(latency.maxMillis(), 0)),
        "p99 under 500 ms at 20,000",
        latency.p99Millis() < 500 && latency.eventsPerSecond() >= 20_000);
  }

  private void million(Million million) {
    String things = number(million.liveThings(), 0) + " live things";
    boolean enough = million.liveThings() >= MILLION;
    target(
        things + " in a 1 GiB heap",
        number(million.peakResidentMib(), 0) + " MiB resident",
        "a million within 2,048 MiB",
        enough && million.peakResidentMib() <= 2048);
    target(
        "Restore of " + things,
        number(million.restoreSeconds(), 1) + " s",
        "a million in under 30 s",
        enough && million.restoreSeconds() < 30);
  }

  private void scaling(String what, double ratio) {
    target(
        "CPU for each event at ten times the " + what,
        number(ratio, 2) + " times",
        "under 1.5",
        ratio < 1.5);
  }

  private void target(String measure, String result, String target, boolean met) {
    row(measure, result, target, met ? "yes" : "no");
  }

  private void header(String... titles) {
    row(titles);
    text.append("|---".repeat(titles.length)).append("|\n");
  }

  private void row(String... cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private static String spread(Spread spread, int decimals) {
    return "%s (%s to %s)"
        .formatted(
            number(spread.median(), decimals),
            number(spread.least(), decimals),
            number(spread.most(), decimals));
  }

  static String number(Number value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value.doubleValue());
  }
}
