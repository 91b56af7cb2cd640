package io.queuetally.topology.rollup;

import io.queuetally.topology.figures.Timeline;
import io.queuetally.topology.history.Resolution;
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

  /** Keeps its steps decoded and merged, for several rows. Returns how many parts it decoded. */
  int merge() {
    if (merged != null) {
      return 0;
    }
    merged = decodeInto(new Timeline(Resolution.MINUTE.millis()));
    return decoders.size();
  }

  void addTo(Timeline sum) {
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
