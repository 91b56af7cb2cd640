package io.queuetally.topology.things;

import io.queuetally.schemas.InputTopic;
import io.queuetally.topology.barriers.ClusterUpdate;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How far a cluster has got in each input. No barrier passes while a task is far behind, so what it
 * knew earlier stands in for one, for an input that has since been read past that moment. This is
 * not logged.
 */
final class InputClocks {
  /** What the cluster knew once it had read up to an arrival. */
  private record Known(long arrival, ClusterUpdate update) {}

  private static final class OfInput {
    /** The greatest time that this task has accepted from it since it started. */
    long read;

    long settled;
    @Nullable Known unsettled;
  }

  private final Map<InputTopic, OfInput> inputs = new EnumMap<>(InputTopic.class);
  private long lastArrival;

  void accepted(InputTopic input, long time, long arrival) {
    OfInput clocks = of(input);
    clocks.read = Math.max(clocks.read, time);
    lastArrival = Math.max(lastArrival, arrival);
  }

  long read(InputTopic input) {
    return of(input).read;
  }

  long settled(InputTopic input) {
    return of(input).settled;
  }

  /**
   * The input has been read up to this arrival.
   *
   * @param settle acts on what was known earlier of that input, if that is now certain
   * @param known gives what the cluster knows now
   */
  void advance(
      InputTopic input,
      long arrival,
      Consumer<ClusterUpdate> settle,
      Supplier<ClusterUpdate> known) {
    OfInput clocks = of(input);
    Known earlier = clocks.unsettled;
    if (earlier != null && earlier.arrival > arrival) {
      return;
    }
    if (earlier != null) {
      clocks.settled = earlier.update.clock();
      earlier.update.heartbeats().keySet().removeIf(type -> type.topic() != input);
      settle.accept(earlier.update);
    }
    clocks.unsettled = new Known(lastArrival, known.get());
  }

  private OfInput of(InputTopic input) {
    return inputs.computeIfAbsent(input, first -> new OfInput());
  }
}
