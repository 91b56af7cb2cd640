package io.queuetally.benchmarks.comparison.workload;

import io.queuetally.schemas.Event;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;
import org.apache.avro.specific.SpecificRecord;

/** Simulated time: runs what is due next, and collects the events that it states. */
final class Agenda {
  static final Instant START = Instant.parse("2025-01-06T09:30:00Z");

  private record Due(long millis, long order, Runnable action) {}

  private final PriorityQueue<Due> due =
      new PriorityQueue<>(Comparator.comparingLong(Due::millis).thenComparingLong(Due::order));
  private final Deque<Event> stated = new ArrayDeque<>();
  private long millis;
  private long order;
  private long sequence;

  Instant now() {
    return START.plusMillis(millis);
  }

  void after(long delay, Runnable action) {
    due.add(new Due(millis + delay, order++, action));
  }

  void every(long firstDelay, long interval, Runnable action) {
    after(
        firstDelay,
        () -> {
          action.run();
          every(interval, interval, action);
        });
  }

  void state(String cluster, SpecificRecord body) {
    stated.add(new Event(cluster, now(), sequence++, body));
  }

  Event next() {
    while (stated.isEmpty()) {
      Due first = due.remove();
      millis = first.millis();
      first.action().run();
    }
    return stated.remove();
  }
}
