package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.queuetally.app.kafka.Connection;
import io.queuetally.results.CommittedLog;
import io.queuetally.results.ResultReader;
import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.serde.AvroSerdes;
import io.queuetally.topology.InternalTopic;
import io.queuetally.topology.history.HistorySettings;
import io.queuetally.topology.history.Resolution;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/** What earlier epochs left in Kafka. The topics stay, with whatever the operator set on them. */
record EarlierEpochs(Admin admin, Connection connection) {
  /** A broker refuses to cut a compacted topic until it has heard of the changed policy. */
  private static final RetryPolicy<Object> POLICY_SPREADS =
      RetryPolicy.builder()
          .handle(PolicyViolationException.class)
          .withDelay(Duration.ofMillis(100))
          .withMaxAttempts(100)
          .build();

  private static final int RECENT_KEYS = 100_000;

  /** The newest epoch's record. If that is lost, it is put together from the topics. */
  Optional<Deployment> newest() {
    Set<String> names = new TopicSetup(admin, connection).names();
    Optional<Deployment> recorded =
        names.contains(Deployment.topic(connection.topics()))
            ? Deployment.current(connection)
            : Optional.empty();
    return recorded.or(() -> inferred(names));
  }

  private Optional<Deployment> inferred(Set<String> names) {
    String clusters = connection.topics().name(ResultTopic.CLUSTERS);
    Map<String, ClusterRevision> revisions = new HashMap<>();
    try (Serde<ClusterRevision> serde = AvroSerdes.create(connection.serdeSettings())) {
      read(
          clusters,
          record ->
              revisions.compute(
                  new String(record.key(), UTF_8),
                  (key, old) -> serde.deserializer().deserialize(clusters, record.value())));
    } catch (SerializationException e) {
      // Their schema is lost too; the changelogs still name their epoch.
    }
    String start = Deployment.applicationId(connection, 0).replaceFirst("0$", "");
    Pattern changelog = Pattern.compile(InternalTopic.ROWS.of(Pattern.quote(start) + "(\\d+)"));
    LongStream stored =
        names.stream()
            .map(changelog::matcher)
            .filter(name -> name.matches() && TopicRanges.isUsed(admin, name.group()))
            .mapToLong(name -> Long.parseLong(name.group(1)));
    return LongStream.concat(
            stored, revisions.values().stream().mapToLong(ClusterRevision::getEpoch))
        .boxed()
        .max(Long::compare)
        .map(
            epoch ->
                Deployment.of(
                    connection, epoch, partitionsOf(epoch), historyOf(revisions.values())));
  }

  private int partitionsOf(long epoch) {
    TopicSetup topics = new TopicSetup(admin, connection);
    return Stream.of(
            InternalTopic.ROWS.of(Deployment.applicationId(connection, epoch)),
            connection.topics().name(ResultTopic.CLUSTERS))
        .flatMap(name -> topics.partitionCounts(List.of(name)).values().stream())
        .findFirst()
        .orElseThrow();
  }

  /** Keeps each step at least as far back as it reaches. */
  private static HistorySettings historyOf(Collection<ClusterRevision> revisions) {
    HistorySettings usual = HistorySettings.DEFAULT;
    Map<Resolution, Duration> retention = new EnumMap<>(Resolution.class);
    for (ClusterRevision revision : revisions) {
      usual
          .retention()
          .forEach(
              (resolution, usualTime) -> {
                Instant from = revision.getHistoryFrom().get(resolution.label());
                if (from != null) {
                  Duration reach =
                      Duration.ofDays(
                          Duration.between(from, revision.getAsOf()).plusHours(22).toDays());
                  retention.merge(
                      resolution,
                      Collections.max(List.of(usualTime, reach)),
                      BinaryOperator.maxBy(Duration::compareTo));
                }
              });
    }
    // Any shorter time for applications might delete records that were meant to stay.
    return new HistorySettings(
        retention.isEmpty() ? usual.retention() : retention,
        usual.slotStep(),
        usual.slotRetention(),
        HistorySettings.FOR_EVER);
  }

  /** Writes a deletion for each key that is gone, for the consumers that follow a single topic. */
  void deleteKeys(BiPredicate<ResultTopic, List<String>> gone, StateWriter writer) {
    for (ResultTopic topic :
        EnumSet.complementOf(EnumSet.of(ResultTopic.PENDING_DELTAS, ResultTopic.REJECTED))) {
      // Until it is compacted, a topic has many records of each key.
      Set<ByteBuffer> recent = new HashSet<>();
      read(
          connection.topics().name(topic),
          record -> {
            if (recent.size() == RECENT_KEYS) {
              recent.clear();
            }
            if (record.value() != null
                && recent.add(ByteBuffer.wrap(record.key()))
                && gone.test(topic, ResultKeys.decode(record.key()))) {
              writer.send(
                  new ProducerRecord<>(record.topic(), record.partition(), record.key(), null));
            }
          });
    }
  }

  /** Deletes these ranges of these topics. */
  void truncate(List<NewTopic> plan, Map<TopicPartition, TopicRanges.Range> ranges) {
    Map<TopicPartition, RecordsToDelete> cuts = new HashMap<>();
    ranges.forEach(
        (partition, range) -> cuts.put(partition, RecordsToDelete.beforeOffset(range.end())));
    List<String> compacted =
        plan.stream()
            .filter(topic -> "compact".equals(topic.configs().get(CLEANUP_POLICY_CONFIG)))
            .map(NewTopic::name)
            .toList();
    TopicSetup topics = new TopicSetup(admin, connection);
    topics.set(compacted, CLEANUP_POLICY_CONFIG, "compact,delete");
    try {
      Failsafe.with(POLICY_SPREADS).run(() -> await(admin.deleteRecords(cuts).all()));
    } finally {
      topics.set(compacted, CLEANUP_POLICY_CONFIG, "compact");
    }
  }

  /** Deletes the internal topics and offsets of every epoch before this one. */
  void deleteApplications(Deployment next, @Nullable Deployment source) {
    Set<String> applications = new TreeSet<>();
    LongStream.range(1, next.epoch())
        .forEach(epoch -> applications.add(Deployment.applicationId(connection, epoch)));
    if (source != null) {
      applications.add(source.applicationId());
    }
    List<String> internal =
        await(admin.listTopics().names()).stream()
            .filter(name -> name.endsWith("-changelog") || name.endsWith("-repartition"))
            .filter(
                name ->
                    applications.stream()
                        .anyMatch(application -> name.startsWith(application + "-")))
            .toList();
    await(admin.deleteTopics(internal).all());
    for (KafkaFuture<Void> deletion :
        admin.deleteConsumerGroups(applications).deletedGroups().values()) {
      try {
        await(deletion);
      } catch (GroupIdNotFoundException | GroupNotEmptyException e) {
        // Gone already, or held by a killed member; no later epoch has this name.
      }
    }
  }

  private void read(String topic, CommittedLog.Sink sink) {
    if (TopicRanges.isUsed(admin, topic)) {
      try (CommittedLog log =
          new CommittedLog(connection.kafkaSettings(), List.of(topic), ResultReader.PATIENCE)) {
        log.readToEnd(sink);
      }
    }
  }
}
