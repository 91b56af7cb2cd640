package io.queuetally.systemtests.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Recovery times, by what was recovered from. */
final class Recoveries {
  private final Map<String, List<Duration>> times = new TreeMap<>();

  void add(String fault, Duration time) {
    times.computeIfAbsent(fault, absent -> new ArrayList<>()).add(time);
  }

  /** In Markdown. */
  String table() {
    StringBuilder table = new StringBuilder("| Fault | Count | Median, s | Longest, s |\n");
    table.append("|---|--:|--:|--:|\n");
    times.forEach(
        (fault, all) -> {
          List<Duration> sorted = all.stream().sorted().toList();
          int count = sorted.size();
          Duration median = sorted.get((count - 1) / 2).plus(sorted.get(count / 2)).dividedBy(2);
          table.append(
              "| %s | %d | %.1f | %.1f |\n"
                  .formatted(fault, count, seconds(median), seconds(sorted.get(count - 1))));
        });
    return table.toString();
  }

  static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
