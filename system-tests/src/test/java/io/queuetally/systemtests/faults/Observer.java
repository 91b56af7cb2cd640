package io.queuetally.systemtests.faults;

import static io.queuetally.systemtests.faults.Violations.Kind.NEGATIVE_FIGURE;
import static io.queuetally.systemtests.faults.Violations.Kind.STEADY_POOL;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.app.kafka.Connection;
import io.queuetally.schemas.HeaderNames;
import io.queuetally.schemas.KafkaCalls;
import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.serde.AvroSerdes;
import io.queuetally.schemas.serde.RegistryUnavailableException;
import io.queuetally.topology.recount.Published;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Utils;

/** A read_committed consumer of every result topic, which checks each record as it comes. */
final class Observer implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Kept(ResultTopic topic, byte[] key, byte[] value) {}

  private final Map<String, ResultTopic> topics = new HashMap<>();
  private final List<TopicPartition> partitions = new ArrayList<>();
  private final Map<TopicPartition, Long> positions = new ConcurrentHashMap<>();
  private final Map<String, Revisions> revisions = new HashMap<>();

  /** By cluster. Undecoded, or a long run's history would fill the heap. */
  private final Map<String, Map<Object, Kept>> kept = new HashMap<>();

  private final Connection connection;
  private final Violations violations;
  private final Deserializer<SpecificRecord> deserializer;
  private final CompletableFuture<Void> reading;
  private volatile boolean poolIsWhole;
  private volatile boolean closed;

  Observer(Connection connection, Violations violations) {
    this(connection, violations, List.of());
  }

  /** Takes over the rejections of earlier epochs, which a reset takes out of their topic. */
  Observer(Connection connection, Violations violations, List<Kept> rejections) {
    for (Kept rejection : rejections) {
      kept.computeIfAbsent(ResultKeys.decode(rejection.key()).get(0), name -> new HashMap<>())
          .put(rejection, rejection);
    }
    this.connection = connection;
    this.violations = violations;
    deserializer = AvroSerdes.create(connection.serdeSettings()).deserializer();
    Map<String, Object> settings = connection.kafkaSettings();
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    for (ResultTopic topic : ResultTopic.values()) {
      String name = connection.topics().name(topic);
      topics.put(name, topic);
      consumer
          .partitionsFor(name)
          .forEach(one -> partitions.add(new TopicPartition(name, one.partition())));
    }
    consumer.assign(partitions);
    consumer.seekToBeginning(partitions);
    reading =
        CompletableFuture.runAsync(
            () -> follow(consumer), task -> new Thread(task, "observer").start());
  }

  private void follow(KafkaConsumer<byte[], byte[]> consumer) {
    try (consumer) {
      while (!closed) {
        consumer.poll(POLL).forEach(this::accept);
        partitions.forEach(one -> positions.put(one, consumer.position(one, Waits.PATIENCE)));
      }
    }
  }

  private synchronized void accept(ConsumerRecord<byte[], byte[]> record) {
    ResultTopic topic = topics.get(record.topic());
    List<String> key = ResultKeys.decode(record.key());
    String cluster = key.get(0);
    SpecificRecord value = decode(topic, record.value());
    if (Figures.anyNegative(value)) {
      violations.add(NEGATIVE_FIGURE, value.toString());
    }
    if (poolIsWhole && cluster.equals(SteadyPool.CLUSTER)) {
      SteadyPool.miscount(value).ifPresent(what -> violations.add(STEADY_POOL, what));
    }
    Schema.Field revision = topic.schema().getField("revision");
    if (revision != null && (value != null || topic != ResultTopic.HISTORY)) {
      revisions
          .computeIfAbsent(cluster, name -> new Revisions(name, violations))
          .accept(
              topic,
              key,
              value == null ? deletedIn(record) : (Long) value.get(revision.pos()),
              value);
    }
    boolean everyRecordCounts =
        topic == ResultTopic.PENDING_DELTAS || topic == ResultTopic.REJECTED;
    kept.computeIfAbsent(cluster, name -> new HashMap<>())
        .put(
            List.of(topic, everyRecordCounts ? record.offset() : key),
            new Kept(topic, record.key(), record.value()));
  }

  private static long deletedIn(ConsumerRecord<byte[], byte[]> record) {
    return Long.parseLong(
        new String(record.headers().lastHeader(HeaderNames.REVISION).value(), UTF_8));
  }

  private SpecificRecord decode(ResultTopic topic, byte[] value) {
    while (true) {
      try {
        return deserializer.deserialize(connection.topics().name(topic), value);
      } catch (RegistryUnavailableException e) {
        if (closed) {
          throw e;
        }
        Utils.sleep(POLL.toMillis());
      }
    }
  }

  /** Reads up to the high watermarks, since a commit reaches its partitions one by one. */
  void catchUp() {
    if (closed) {
      return;
    }
    try (Admin admin = Admin.create(connection.kafkaSettings())) {
      var latest =
          partitions.stream().collect(Collectors.toMap(one -> one, one -> OffsetSpec.latest()));
      var ends = KafkaCalls.await(admin.listOffsets(latest).all());
      Waits.until(
          "the end of the result topics",
          () ->
              reading.isDone()
                  || partitions.stream()
                      .allMatch(one -> positions.getOrDefault(one, 0L) >= ends.get(one).offset()));
    }
    reading.getNow(null);
  }

  /** Call it once the steady pool's first round has settled: no slot may go missing after that. */
  void expectWholePool() {
    catchUp();
    poolIsWhole = true;
  }

  synchronized Set<String> clusters() {
    return Set.copyOf(kept.keySet());
  }

  /** What a consumer now holds of one cluster. */
  Published published(String cluster) {
    Published published = new Published();
    for (Kept record : keptOf(cluster)) {
      SpecificRecord value = decode(record.topic(), record.value());
      // Reported when it came. Published would end the run for it.
      if (!Figures.anyNegative(value)) {
        published.accept(record.topic(), record.key(), value);
      }
    }
    return published;
  }

  private synchronized List<Kept> keptOf(String cluster) {
    return List.copyOf(kept.getOrDefault(cluster, Map.of()).values());
  }

  synchronized List<Kept> rejections() {
    return kept.values().stream()
        .flatMap(records -> records.values().stream())
        .filter(record -> record.topic() == ResultTopic.REJECTED)
        .toList();
  }

  synchronized long wholeRevisions() {
    return revisions.values().stream().mapToLong(Revisions::whole).sum();
  }

  /** Reads what is left of a settled pipeline's results, and stops. */
  void finish() {
    catchUp();
    close();
    revisions.values().forEach(Revisions::expectNoMore);
  }

  @Override
  public void close() {
    closed = true;
    reading.join();
  }
}
