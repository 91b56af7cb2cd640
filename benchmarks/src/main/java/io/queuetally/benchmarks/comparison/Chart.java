package io.queuetally.benchmarks.comparison;

import io.queuetally.benchmarks.comparison.contenders.Contender;
import io.queuetally.benchmarks.comparison.parts.Spread;
import io.queuetally.benchmarks.comparison.parts.Throughput;
import java.util.function.Function;

/** The contenders as bars in an SVG image: the median, with the range as a line across its end. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int LEFT = 170;
  private static final int LONGEST_BAR = 490;
  private static final int LINE = 28;

  private final StringBuilder shapes = new StringBuilder();
  private int top = 8;

  private Chart() {}

  static String of(Throughput throughput, String machine) {
    Chart chart = new Chart();
    chart.panel(
        "Events a second (more is better)", throughput, Throughput.Summary::eventsPerSecond, 0);
    chart.panel(
        "CPU-seconds for a million events (less is better)",
        throughput,
        Throughput.Summary::cpuSecondsPerMillion,
        1);
    chart.text(16, "font-size='12'", "Median and range. " + machine.replaceAll("[<&]", " "));
    return """
        <svg xmlns='http://www.w3.org/2000/svg' width='%1$s' height='%2$s' viewBox='0 0 %1$s %2$s'
             font-family='sans-serif' font-size='14' fill='#1f2328' role='img'>
        <title>Throughput and CPU cost of Queuetally and its alternatives</title>
        <rect width='100%%' height='100%%' fill='white'/>
        %3$s</svg>
        """
        .formatted(WIDTH, chart.top + LINE + 8, chart.shapes);
  }

  private void panel(
      String title,
      Throughput throughput,
      Function<Throughput.Summary, Spread> figure,
      int decimals) {
    text(16, "font-weight='bold'", title);
    top += LINE;
    double most =
        throughput.contenders().values().stream()
            .map(figure)
            .mapToDouble(Spread::most)
            .max()
            .orElseThrow();
    throughput
        .contenders()
        .forEach((contender, runs) -> bar(contender, figure.apply(runs), most, decimals));
    top += LINE / 2;
  }

  private void bar(Contender contender, Spread spread, double most, int decimals) {
    double unit = LONGEST_BAR / most;
    long end = LEFT + Math.round(spread.most() * unit);
    shapes.append(
        """
        <rect x='%s' y='%s' width='%s' height='20' fill='%s'/>
        <path d='M%s %sH%s' stroke='#1f2328' stroke-width='2'/>
        """
            .formatted(
                LEFT,
                top + 4,
                Math.round(spread.median() * unit),
                contender == Contender.QUEUETALLY ? "#2f81f7" : "#afb8c1",
                LEFT + Math.round(spread.least() * unit),
                top + 14,
                end));
    text(LEFT - 8, "text-anchor='end'", contender.title());
    text(end + 8, "", Tables.number(spread.median(), decimals));
    top += LINE;
  }

  private void text(long x, String style, String words) {
    shapes.append("<text x='%s' y='%s' %s>%s</text>\n".formatted(x, top + 19, style, words));
  }
}
