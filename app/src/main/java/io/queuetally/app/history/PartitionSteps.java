package io.queuetally.app.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The partitions over some steps, from which free capacity and ratios are derived. */
final class PartitionSteps {
  private final Map<String, List<Areas>> partitions = new HashMap<>();

  PartitionSteps(ClusterHistory history, List<SeriesId> needed, Steps steps) {
    needed.forEach(series -> partitions.put(series.name(), history.each(series, steps)));
  }

  StepRows at(int step) {
    Map<String, Areas> areas = new HashMap<>();
    partitions.forEach((name, all) -> areas.put(name, all.get(step)));
    return new StepRows(areas);
  }
}
