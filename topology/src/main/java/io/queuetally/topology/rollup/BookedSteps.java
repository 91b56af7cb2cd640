package io.queuetally.topology.rollup;

import io.queuetally.topology.figures.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a pass has for one series. It stays encoded until a row needs it, which spares the heap. */
final class BookedSteps {
  private final List<Consumer<Timeline>> decoders = new ArrayList<>(1);
  private @Nullable Timeline merged;

  void add(Consumer<Timeline> decoder) {
    decoders.add(decoder);
  }

  /**
   * @param again whether to keep its steps decoded and merged, for further rows
   */
  void addTo(Timeline sum, boolean again) {
    if (merged == null && again) {
      merged = decodeInto(new Timeline(sum.stepMillis()));
    }
    if (merged == null) {
      decodeInto(sum);
    } else {
      sum.add(merged);
    }
  }

  private Timeline decodeInto(Timeline timeline) {
    decoders.forEach(decoder -> decoder.accept(timeline));
    return timeline;
  }
}
