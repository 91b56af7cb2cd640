package io.queuetally.results.database;

import static io.queuetally.schemas.KafkaCalls.await;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.queuetally.results.CommittedLog;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.Topics;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * The topics that the database copies, as far as this user may read them.
 *
 * @param ids Kafka's id of each, which changes if the topic is made again
 * @param longestPause after this long, compaction may have removed a deletion unread
 */
record SourceTopics(
    String kafkaCluster, Topics topics, Map<ResultTopic, String> ids, Duration longestPause) {
  /** Kafka's default, for a user who may not see the topics' settings. */
  private static final Duration USUAL_DELETE_RETENTION = Duration.ofDays(1);

  private static final List<ResultTopic> NEEDED =
      List.of(ResultTopic.CLUSTERS, ResultTopic.HISTORY);

  /** A reader who is kept from single applications or slots may still read the sums. */
  private static final List<ResultTopic> OPTIONAL =
      List.of(ResultTopic.APPLICATIONS, ResultTopic.SLOT_HISTORY);

  static SourceTopics find(Map<String, ?> settings, Topics topics) {
    List<ResultTopic> all = Stream.concat(NEEDED.stream(), OPTIONAL.stream()).toList();
    Admin admin = Admin.create(new HashMap<>(settings));
    try {
      KafkaFuture<String> cluster = admin.describeCluster().clusterId();
      Map<String, KafkaFuture<TopicDescription>> described =
          admin.describeTopics(all.stream().map(topics::name).toList()).topicNameValues();
      Map<ResultTopic, String> ids = new EnumMap<>(ResultTopic.class);
      for (ResultTopic topic : all) {
        try {
          ids.put(
              topic, await(requireNonNull(described.get(topics.name(topic)))).topicId().toString());
        } catch (TopicAuthorizationException e) {
          if (NEEDED.contains(topic)) {
            throw new TopicAuthorizationException(Set.of(topics.name(topic)));
          }
        } catch (UnknownTopicOrPartitionException e) {
          if (NEEDED.contains(topic)) {
            throw CommittedLog.missing(topics.name(topic));
          }
        }
      }
      return new SourceTopics(
          String.valueOf(await(cluster)), topics, ids, longestPause(admin, topics, ids.keySet()));
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  boolean isComplete() {
    return ids.keySet().containsAll(OPTIONAL);
  }

  /** Each by its name. */
  Map<String, ResultTopic> named() {
    return ids.keySet().stream().collect(toMap(topics::name, topic -> topic));
  }

  /**
   * A little less than the shortest time for which a topic keeps deletions. Slots' steps have none
   * that matter.
   */
  private static Duration longestPause(Admin admin, Topics topics, Set<ResultTopic> read) {
    List<ConfigResource> compacted =
        read.stream()
            .filter(topic -> topic != ResultTopic.SLOT_HISTORY)
            .map(topic -> new ConfigResource(ConfigResource.Type.TOPIC, topics.name(topic)))
            .toList();
    Duration kept =
        admin.describeConfigs(compacted).values().values().stream()
            .map(SourceTopics::deleteRetention)
            .min(Duration::compareTo)
            .orElseThrow();
    return kept.minus(kept.dividedBy(24));
  }

  private static Duration deleteRetention(KafkaFuture<Config> settings) {
    try {
      return Optional.ofNullable(await(settings).get(TopicConfig.DELETE_RETENTION_MS_CONFIG))
          .map(entry -> Duration.ofMillis(Long.parseLong(entry.value())))
          .orElse(USUAL_DELETE_RETENTION);
    } catch (TopicAuthorizationException e) {
      return USUAL_DELETE_RETENTION;
    }
  }
}
