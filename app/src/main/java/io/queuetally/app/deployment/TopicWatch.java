package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;
import static java.util.Objects.requireNonNull;

import io.queuetally.app.kafka.Failure;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Notices a topic that is deleted, made again or given more partitions under a running instance.
 * Streams would go on for minutes, or for ever, and count only part of the input.
 */
public final class TopicWatch {
  /** Shorter than this, a broker may merely not have heard yet of a topic that was just made. */
  private static final Duration SURELY_DELETED = Duration.ofSeconds(3);

  private static final String RESET = "stop every instance and run `queuetally reset`";
  private static final String RESTART =
      "start `queuetally run` again, which goes on if it can, and otherwise names the cure";

  private final Admin admin;
  private final Map<String, Integer> partitions = new TreeMap<>();
  private final Map<String, Uuid> ids = new HashMap<>();
  private final Map<String, Long> missingSince = new HashMap<>();

  TopicWatch(Admin admin, List<NewTopic> plan) {
    this.admin = admin;
    plan.forEach(topic -> partitions.put(topic.name(), topic.numPartitions()));
  }

  /** Fails if a topic has changed for certain. Otherwise gives one that is missing for now. */
  synchronized Optional<String> check() {
    Map<String, KafkaFuture<TopicDescription>> found =
        admin
            .describeTopics(partitions.keySet(), new DescribeTopicsOptions().timeoutMs(5000))
            .topicNameValues();
    found.forEach(
        (name, description) -> {
          try {
            compare(await(description));
            missingSince.remove(name);
          } catch (UnknownTopicOrPartitionException e) {
            long since = missingSince.computeIfAbsent(name, unused -> System.nanoTime());
            if (System.nanoTime() - since > SURELY_DELETED.toNanos()) {
              throw deleted(name);
            }
          }
        });
    return missingSince.keySet().stream().findFirst();
  }

  static Failure deleted(String topic) {
    return stopped("the topic " + topic + " has been deleted; " + RESTART);
  }

  /** The cause and the cure, for a topic with another partition count than the pipeline's. */
  public static String resized(String topic, int found, int expected) {
    return "%s has %d partitions where the pipeline has %d; %s"
        .formatted(topic, found, expected, RESET);
  }

  private void compare(TopicDescription topic) {
    String name = topic.name();
    if (!ids.computeIfAbsent(name, unused -> topic.topicId()).equals(topic.topicId())) {
      throw stopped("the topic " + name + " has been deleted and made again; " + RESTART);
    }
    int expected = requireNonNull(partitions.get(name));
    if (topic.partitions().size() != expected) {
      throw stopped(resized(name, topic.partitions().size(), expected));
    }
  }

  private static Failure stopped(String why) {
    return Failure.failed("the pipeline stopped: " + why);
  }
}
