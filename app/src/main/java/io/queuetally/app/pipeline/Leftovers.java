package io.queuetally.app.pipeline;

import static io.queuetally.app.settings.Reachability.await;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;

import io.queuetally.app.settings.Connection;
import io.queuetally.app.view.CommittedLog;
import io.queuetally.app.view.ResultReader;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.serde.AvroSerdes;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.utils.Utils;

/** What earlier epochs left in Kafka. The topics stay, with whatever the operator set on them. */
record Leftovers(Admin admin, Connection connection) {
  private static final int SETTING_ATTEMPTS = 100;

  private record Key(int partition, ByteBuffer bytes) {}

  /** The highest epoch among the results, for when the deployment's own record is lost. */
  long newestEpoch() {
    AtomicLong newest = new AtomicLong();
    try (Serde<ClusterRevision> serde = AvroSerdes.create(connection.serdeSettings())) {
      read(
          connection.topics().name(ResultTopic.CLUSTERS),
          record -> {
            ClusterRevision revision =
                serde.deserializer().deserialize(record.topic(), record.value());
            newest.accumulateAndGet(revision == null ? 0 : revision.getEpoch(), Math::max);
          });
    } catch (SerializationException e) {
      // Their schema is lost too, so no reader can mistake them for newer results.
    }
    return newest.get();
  }

  /**
   * Deletes a topic's content.
   *
   * @param withoutTrace whether a compacted topic must be left empty, of the deletions too
   */
  void clear(NewTopic topic, boolean withoutTrace) {
    String policy = topic.configs().getOrDefault(CLEANUP_POLICY_CONFIG, "delete");
    if (!policy.contains("compact")) {
      truncate(topic.name());
      return;
    }
    deleteEveryKey(topic.name());
    if (withoutTrace) {
      TopicSetup topics = new TopicSetup(admin, connection);
      topics.set(topic.name(), CLEANUP_POLICY_CONFIG, "compact,delete");
      try {
        truncate(topic.name());
      } finally {
        topics.set(topic.name(), CLEANUP_POLICY_CONFIG, policy);
      }
    }
  }

  /** Deletes these Streams applications' internal topics and offsets. */
  void deleteApplications(Collection<String> applications) {
    Set<String> topics = await(admin.listTopics().names());
    for (String application : applications) {
      await(
          admin
              .deleteTopics(
                  topics.stream()
                      .filter(name -> name.startsWith(application + "-"))
                      .filter(name -> name.endsWith("-changelog") || name.endsWith("-repartition"))
                      .toList())
              .all());
      try {
        await(admin.deleteConsumerGroups(List.of(application)).all());
      } catch (GroupIdNotFoundException | GroupNotEmptyException e) {
        // Gone already, or held by a killed member; no later epoch has this name.
      }
    }
  }

  /** Writes deletions, which also reach the consumers that follow a single topic. */
  private void deleteEveryKey(String topic) {
    Set<Key> keys = new HashSet<>();
    read(
        topic,
        record -> {
          Key key = new Key(record.partition(), ByteBuffer.wrap(record.key()));
          if (record.value() == null) {
            keys.remove(key);
          } else {
            keys.add(key);
          }
        });
    try (Producer<byte[], byte[]> producer = connection.newProducer()) {
      List<Future<RecordMetadata>> sent =
          keys.stream()
              .map(
                  key ->
                      producer.send(
                          new ProducerRecord<>(
                              topic, key.partition(), Utils.toArray(key.bytes()), null)))
              .toList();
      sent.forEach(deletion -> await(deletion));
    }
  }

  private void truncate(String topic) {
    Map<TopicPartition, RecordsToDelete> old = new HashMap<>();
    TopicRanges.of(admin, List.of(topic))
        .forEach(
            (partition, range) -> old.put(partition, RecordsToDelete.beforeOffset(range.end())));
    for (int attempt = 1; ; attempt++) {
      try {
        await(admin.deleteRecords(old).all());
        return;
      } catch (PolicyViolationException e) {
        // A broker has yet to hear of the changed policy.
        if (attempt == SETTING_ATTEMPTS) {
          throw e;
        }
        Utils.sleep(100);
      }
    }
  }

  private void read(String topic, CommittedLog.Sink sink) {
    try (CommittedLog log =
        new CommittedLog(connection.kafkaSettings(), List.of(topic), ResultReader.PATIENCE)) {
      log.readToEnd(sink);
    }
  }
}
