package io.queuetally.systemtests.faults;

import java.time.Duration;
import java.util.Map;

/** How soon a dead member, transaction or broker is noticed. No figure depends on it. */
@SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
enum Timeouts {
  /** Fits many faults into a short run. */
  SHORT(
      Map.of(
          "session.timeout.ms", "6000",
          "heartbeat.interval.ms", "500",
          "producer.transaction.timeout.ms", "8000"),
      Map.of(
          "broker.session.timeout.ms", "4000",
          "broker.heartbeat.interval.ms", "500",
          "group.initial.rebalance.delay.ms", "0",
          "transaction.abort.timed.out.transaction.cleanup.interval.ms", "500"),
      Duration.ofSeconds(9)),

  /** Queuetally's and Kafka's own. */
  DEFAULT(Map.of(), Map.of(), Duration.ofSeconds(45));

  final Map<String, String> pipeline;
  final Map<String, String> broker;

  /** By when the broker has aborted a transaction that stands still. */
  final Duration abort;

  Timeouts(Map<String, String> pipeline, Map<String, String> broker, Duration abort) {
    this.pipeline = pipeline;
    this.broker = broker;
    this.abort = abort;
  }
}
