package io.queuetally.topology.rollup;

import io.queuetally.topology.figures.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a pass has for one series. It stays encoded until a row needs it, which spares the heap. */
final class BookedSteps {
  private final List<Consumer<Timeline>> encoded = new ArrayList<>(1);
  private @Nullable Timeline merged;

  void add(Consumer<Timeline> steps) {
    encoded.add(steps);
  }

  /**
   * @param again whether to keep its steps decoded and merged, for further rows
   */
  void addTo(Timeline sum, boolean again) {
    if (merged == null && again) {
      Timeline own = new Timeline(sum.stepMillis());
      addTo(own, false);
      merged = own;
    }
    if (merged == null) {
      encoded.forEach(steps -> steps.accept(sum));
    } else {
      sum.add(merged);
    }
  }
}
