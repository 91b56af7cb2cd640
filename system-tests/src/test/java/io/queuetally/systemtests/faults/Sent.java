package io.queuetally.systemtests.faults;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventPublisher;
import io.queuetally.schemas.events.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Publishes, and remembers what for the recount. One thread uses it at a time. */
final class Sent {
  private final Map<String, List<Event>> events = new TreeMap<>();
  private final Map<String, List<String>> badOrigins = new TreeMap<>();
  private final EventPublisher publisher;

  Sent(EventPublisher publisher) {
    this.publisher = publisher;
  }

  void publish(Event event) {
    publisher.publish(event);
    events.computeIfAbsent(event.cluster(), cluster -> new ArrayList<>()).add(event);
  }

  /** A rejection is counted, not stated, so unlike a good event it shows if it is read twice. */
  void publishBadEventAfter(Event good) {
    List<String> origins = badOrigins.computeIfAbsent(good.cluster(), cluster -> new ArrayList<>());
    String origin = "bad" + origins.size();
    Node node = Node.newBuilder().setId(origin).setState("NO_SUCH_STATE").build();
    publisher.publish(new Event(good.cluster(), good.time(), node), origin);
    origins.add(origin);
  }

  void flush() {
    publisher.flush();
  }

  Set<String> clusters() {
    return events.keySet();
  }

  List<Event> events(String cluster) {
    return events.get(cluster);
  }

  List<String> badOrigins(String cluster) {
    return badOrigins.getOrDefault(cluster, List.of());
  }

  long count() {
    return events.values().stream().mapToLong(List::size).sum()
        + badOrigins.values().stream().mapToLong(List::size).sum();
  }
}
