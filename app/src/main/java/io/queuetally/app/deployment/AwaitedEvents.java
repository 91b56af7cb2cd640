package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;
import static java.util.Objects.requireNonNull;

import io.queuetally.app.kafka.Closer;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.Failure;
import io.queuetally.results.history.Durations;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.Rejection;
import io.queuetally.topology.control.PipelineClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.TimeoutException;

/** Learns what the pipeline makes of the events that are published from now on. */
public final class AwaitedEvents implements AutoCloseable {
  private final Connection connection;
  private final RejectedTopic rejected;
  private final Map<String, ClusterRevision> before;

  public AwaitedEvents(Connection connection) {
    this.connection = connection;
    before = ClusterRevisions.all(connection);
    try (Closer opened = new Closer()) {
      rejected = opened.add(new RejectedTopic(connection));
      rejected.skipEarlierOnes();
      opened.transfer();
    }
  }

  /**
   * Returns once the results include them.
   *
   * @throws TimeoutException if they do not in time
   */
  public void awaitCounted(Duration patience) {
    try (PipelineClient client =
            new PipelineClient(connection.kafkaSettings(), connection.topics());
        Admin admin = Admin.create(connection.kafkaSettings())) {
      // A pipeline stops when an input topic gains partitions, so waiting for it would only time
      // out.
      checkAllAreRead(admin, partitions(admin, connection.topics().name(ResultTopic.CLUSTERS)));
      checkAllAreRead(admin, client.awaitSettled(patience));
    }
  }

  /** What to say when {@link #awaitCounted} has timed out. */
  public static String notCounted(Duration patience) {
    return "the events are in Kafka, but were not counted within "
        + Durations.format(patience)
        + "; check that `queuetally run` is running";
  }

  /** Gives those of every producer. */
  public void readRejections(Consumer<Rejection> reader) {
    rejected.readInto(reader);
  }

  public void reportExpiredAds(Predicate<String> clusters, Consumer<String> notes) {
    new TreeMap<>(ClusterRevisions.all(connection))
        .values().stream()
            .filter(now -> clusters.test(now.getCluster()))
            .forEach(now -> ExpiredAds.report(before.get(now.getCluster()), now, notes));
  }

  private void checkAllAreRead(Admin admin, int partitionsRead) {
    for (InputTopic input : InputTopic.values()) {
      String topic = connection.topics().name(input);
      int partitions = partitions(admin, topic);
      if (partitions != partitionsRead) {
        throw Failure.failed(
            "the events are in Kafka, but not all may be counted: "
                + TopicWatch.resized(topic, partitions, partitionsRead));
      }
    }
  }

  private static int partitions(Admin admin, String topic) {
    return requireNonNull(await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic))
        .partitions()
        .size();
  }

  @Override
  public void close() {
    rejected.close();
  }
}
