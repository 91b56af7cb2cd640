package io.queuetally.benchmarks.comparison.workload;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.events.Heartbeat;
import io.queuetally.topology.recount.Recount;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a workload adds up to, by a recount that shares no code with any contender.
 *
 * @param mix the number of events of each type
 * @param checksum the sum of {@link #checksumOf} over the events
 * @param figures by path, as {@link Recount} gives them
 */
public record Expected(Map<String, Long> mix, long checksum, Map<String, String> figures) {
  private static final String LIVE =
      ".* > (groups > Total > slots > .*|partitions > \\* > (nodes > .*|allocatedContainers)"
          + "|queues > root @ \\* > applications > (pending|starting|running))";

  public static Expected of(List<Event> events) {
    return new Expected(
        events.stream()
            .collect(
                Collectors.groupingBy(
                    event -> event.type().label(), TreeMap::new, Collectors.counting())),
        events.stream().mapToLong(Expected::checksumOf).sum(),
        Recount.of(events));
  }

  /** Heartbeats add nothing, since the publisher copies some of them to several partitions. */
  public static long checksumOf(Event event) {
    return event.body() instanceof Heartbeat ? 0 : event.time().toEpochMilli() + event.sequence();
  }

  /** Slots, nodes, unfinished applications and allocated containers at the end. */
  public long liveThings() {
    return figures.entrySet().stream()
        .filter(figure -> figure.getKey().matches(LIVE))
        .mapToLong(figure -> Long.parseLong(figure.getValue()))
        .sum();
  }

  /** Fails unless the two sets of figures are equal. */
  public static void require(Map<String, String> actual, Map<String, String> recount) {
    if (!actual.equals(recount)) {
      throw new IllegalStateException(
          "the committed output differs from the recount:\n"
              + String.join("\n", Recount.differences(actual, recount)));
    }
  }
}
