package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;

import io.queuetally.app.kafka.Connection;
import io.queuetally.results.ResultReader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;

/** How far a Streams application has come through its input. */
public record InputPosition(Admin admin, Connection connection, String applicationId) {
  /** Records that have been counted, of all that were ever written. */
  record Share(long done, long total) {}

  /**
   * Whether it has counted something, yet Kafka no longer knows how far it had come. It would then
   * apply the changes that are still in its internal topics a second time.
   */
  boolean isLost() {
    return offsets().isEmpty() && hasResults() && offsets().isEmpty();
  }

  /** Records that retention took before they were read. */
  long missed() {
    Map<TopicPartition, Long> offsets = offsets();
    return inputs().entrySet().stream()
        .filter(input -> offsets.containsKey(input.getKey()))
        .mapToLong(input -> input.getValue().start() - offsets.getOrDefault(input.getKey(), 0L))
        .filter(gap -> gap > 0)
        .sum();
  }

  Share share() {
    Map<TopicPartition, Long> offsets = offsets();
    Map<TopicPartition, TopicRanges.Range> inputs = inputs();
    return new Share(
        inputs.keySet().stream().mapToLong(input -> offsets.getOrDefault(input, 0L)).sum(),
        inputs.values().stream().mapToLong(TopicRanges.Range::end).sum());
  }

  /** The offsets that it has yet to read in each input, and in any other topic that it reads. */
  public Map<String, Long> lagByTopic() {
    Map<TopicPartition, Long> offsets = offsets();
    List<String> inputs = connection.topics().inputs();
    Set<String> topics = new HashSet<>(inputs);
    offsets.keySet().forEach(partition -> topics.add(partition.topic()));
    Map<String, Long> lag = new HashMap<>();
    TopicRanges.of(admin, topics)
        .forEach(
            (partition, range) -> {
              if (offsets.containsKey(partition) || inputs.contains(partition.topic())) {
                long position = offsets.getOrDefault(partition, range.start());
                lag.merge(partition.topic(), Math.max(0, range.end() - position), Long::sum);
              }
            });
    return Map.copyOf(lag);
  }

  boolean hasResults() {
    return !ResultReader.readOnce(connection.kafkaSettings(), connection.topics())
        .rejectedByCluster()
        .isEmpty();
  }

  private Map<TopicPartition, TopicRanges.Range> inputs() {
    return TopicRanges.of(admin, connection.topics().inputs());
  }

  /** Empty once Kafka has forgotten the group. */
  Map<TopicPartition, Long> offsets() {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listConsumerGroupOffsets(applicationId).partitionsToOffsetAndMetadata())
        .forEach(
            (partition, committed) -> {
              if (committed != null) {
                offsets.put(partition, committed.offset());
              }
            });
    return offsets;
  }
}
