package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/** The offsets that partitions hold. */
final class TopicRanges {
  /** From the first offset that is kept to the next that will be written. */
  record Range(long start, long end) {}

  private TopicRanges() {}

  /** Whether the topic exists, and has ever been written to. */
  static boolean isUsed(Admin admin, String topic) {
    return of(admin, List.of(topic)).values().stream().anyMatch(range -> range.end() > 0);
  }

  /** Topics that do not exist are left out. */
  static Map<TopicPartition, Range> of(Admin admin, Collection<String> topics) {

    Map<TopicPartition, OffsetSpec> earliest = new HashMap<>();
    Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
    describe(admin, topics)
        .forEach(
            (name, topic) -> {
              for (int partition = 0; partition < topic.partitions().size(); partition++) {
                earliest.put(new TopicPartition(name, partition), OffsetSpec.earliest());
                latest.put(new TopicPartition(name, partition), OffsetSpec.latest());
              }
            });
    ListOffsetsResult starts = admin.listOffsets(earliest);
    ListOffsetsResult ends = admin.listOffsets(latest);
    Map<TopicPartition, Range> ranges = new HashMap<>();
    for (TopicPartition partition : earliest.keySet()) {
      ranges.put(
          partition,
          new Range(
              await(starts.partitionResult(partition)).offset(),
              await(ends.partitionResult(partition)).offset()));
    }
    return ranges;
  }

  /** Those of these topics that exist, by name. */
  static Map<String, TopicDescription> describe(Admin admin, Collection<String> topics) {
    Set<String> existing = await(admin.listTopics().names());
    return await(
        admin.describeTopics(topics.stream().filter(existing::contains).toList()).allTopicNames());
  }
}
