package io.queuetally.results.database;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.queuetally.results.CommittedLog;
import io.queuetally.results.ReadRounds;
import io.queuetally.results.ResultReader;
import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.Topics;
import io.queuetally.schemas.results.ApplicationRecord;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.schemas.results.SlotStep;
import io.queuetally.schemas.serde.AvroSerdes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Copies the topics into the database, for one thread. Several processes may feed one file: each
 * skips the records that another has stored.
 */
final class DatabaseFeed implements AutoCloseable {
  /** What is read is written when it takes about this much of the heap. */
  private static final long MOST_WAITING_BYTES =
      Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 32);

  private static final int RECORD_OVERHEAD_BYTES = 300;

  private final DatabaseFile file;
  private final @Nullable Object fileIdentity;
  private final Topics topics;
  private final Map<String, ResultTopic> named;
  private final ReadRounds rounds;
  private final Serde<SpecificRecord> serde;
  private final Sql sql;
  private final Positions positions;
  private final CommittedLog log;

  /** The last record of each key, in the order in which they were read. */
  private final Map<Map.Entry<String, Bytes>, ConsumerRecord<byte[], byte[]>> waiting =
      new LinkedHashMap<>();

  private final Map<TopicPartition, OffsetAndMetadata> reached = new HashMap<>();
  private final Map<String, ConsumerRecord<byte[], byte[]>> revisions = new HashMap<>();
  private final Map<String, ConsumerRecord<byte[], byte[]>> drops = new HashMap<>();

  private long waitingBytes;

  /** Whether the stored revisions were all read before the steps, and so need no further round. */
  private boolean settled;

  DatabaseFeed(
      Map<String, ?> settings,
      SourceTopics source,
      DatabaseFile file,
      boolean besideBroker,
      ReadRounds rounds) {
    this.file = file;
    this.rounds = rounds;
    topics = source.topics();
    named = source.named();
    Map<String, Object> prompt = new HashMap<>(settings);
    // A fetch that waits for one topic would hold up the reading of the next.
    prompt.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
    serde = AvroSerdes.create(settings);
    log = new CommittedLog(prompt, named.keySet(), ResultReader.PATIENCE);
    Sql opened = null;
    try {
      opened = file.openToWrite();
      sql = opened;
      fileIdentity = file.identity();
      positions = new Positions(sql, source, log);
      positions.resume(besideBroker);
    } catch (RuntimeException e) {
      Utils.closeQuietly(opened, "the database");
      log.close();
      throw e;
    }
  }

  /** Whether the file that it writes has been deleted or replaced. */
  boolean hasLostFile() {
    return !Objects.equals(fileIdentity, file.identity());
  }

  /** Whether the topics have been grown or cut since it connected, as by a reset. */
  boolean isOutdated() {
    return log.addNewPartitions() || positions.haveBeenCut();
  }

  /** Stores all that was committed before this call. Returns whether there was anything. */
  boolean catchUp() {
    try {
      if (settled && log.isAtEnd()) {
        return false;
      }
      readRound();

      return true;
    } catch (LogTruncationException e) {
      throw DatabaseFailure.useless("Kafka has lost records that it holds");
    }
  }

  /** Runs changes of the caller's own in a transaction. */
  void write(Consumer<Sql> changes) {
    rounds.work(() -> sql.write(() -> changes.accept(sql)));
  }

  @Override
  public void close() {
    try (serde;
        log) {
      sql.close();
    }
  }

  private void readRound() {
    long began = System.currentTimeMillis();
    // Revisions first: once one has been read, the steps of its transaction are in the log too.
    Map<String, ClusterRevision> whole = new HashMap<>();
    StoredCluster.all(sql).forEach(cluster -> whole.put(cluster.name(), cluster.revision()));
    read(this::addRevision, ResultTopic.CLUSTERS);
    revisions.forEach(
        (cluster, record) ->
            whole.compute(
                cluster, (same, old) -> record.value() == null ? null : revision(record)));
    Map<String, ConsumerRecord<byte[], byte[]>> first = Map.copyOf(revisions);
    // Records before and after the steps, so that history never has a start that they lack.
    read(this::add, ResultTopic.APPLICATIONS);
    read(this::add, ResultTopic.HISTORY, ResultTopic.SLOT_HISTORY);
    read(this::add, ResultTopic.APPLICATIONS);
    // The steps may have included deletions, so ask the revisions again what is still kept.
    Map<String, ConsumerRecord<byte[], byte[]>> earlierDrops = Map.copyOf(drops);
    read(this::addRevision, ResultTopic.CLUSTERS);
    whole
        .keySet()
        .removeIf(cluster -> !Objects.equals(drops.get(cluster), earlierDrops.get(cluster)));
    reached.putAll(log.reached());
    store(
        (tables, stored) -> {
          drops.forEach(
              (cluster, drop) -> {
                if (isNew(drop, stored)) {
                  tables.forget(cluster);
                }
              });
          revisions.values().stream()
              .filter(record -> record.value() != null && isNew(record, stored))
              .forEach(record -> tables.put(revision(record)));
          whole.values().forEach(tables::confirm);
          positions.roundEnded(began);
        });
    settled = revisions.equals(first);
    revisions.clear();
    drops.clear();
  }

  private void read(CommittedLog.Sink sink, ResultTopic... wanted) {
    log.readToEnd(Stream.of(wanted).map(topics::name).collect(toSet()), sink);
  }

  private void addRevision(ConsumerRecord<byte[], byte[]> record) {
    rounds.moved();
    String cluster = ResultKeys.decode(record.key()).get(0);
    revisions.put(cluster, record);
    if (record.value() == null) {
      drops.put(cluster, record);
    }
  }

  private void add(ConsumerRecord<byte[], byte[]> record) {
    rounds.moved();
    Map.Entry<String, Bytes> key = Map.entry(record.topic(), Bytes.wrap(record.key()));
    if (waiting.remove(key) == null) {
      waitingBytes +=
          RECORD_OVERHEAD_BYTES
              + record.serializedKeySize()
              + Math.max(0, record.serializedValueSize());
    }
    waiting.put(key, record);
    reached.put(
        partitionOf(record), new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
    if (waitingBytes > MOST_WAITING_BYTES) {
      store((tables, stored) -> {});
    }
  }

  private void store(BiConsumer<TableWriter, Map<TopicPartition, OffsetAndMetadata>> more) {
    write(
        same -> {
          Map<TopicPartition, OffsetAndMetadata> stored = positions.stored();
          TableWriter tables = new TableWriter(sql);
          for (ConsumerRecord<byte[], byte[]> record : waiting.values()) {
            if (isNew(record, stored)) {
              store(record, tables);
            }
          }
          more.accept(tables, stored);
          tables.finish();
          positions.advance(reached);
        });
    waiting.clear();
    waitingBytes = 0;
  }

  private void store(ConsumerRecord<byte[], byte[]> record, TableWriter tables) {
    SpecificRecord value = record.value() == null ? null : decode(record);
    if (value instanceof HistoryStep step) {
      tables.put(step);
    } else if (value instanceof ApplicationRecord application) {
      tables.put(application);
    } else if (value instanceof SlotStep step) {
      tables.put(step, record.partition(), record.offset());
    } else {
      List<String> key = ResultKeys.decode(record.key());
      switch (requireNonNull(named.get(record.topic()))) {
        case HISTORY -> tables.deleteStep(key);
        case APPLICATIONS -> tables.deleteRecord(key);
        default -> tables.deleteSlotStep(key);
      }
    }
  }

  private ClusterRevision revision(ConsumerRecord<byte[], byte[]> record) {
    return (ClusterRevision) decode(record);
  }

  private SpecificRecord decode(ConsumerRecord<byte[], byte[]> record) {
    return serde.deserializer().deserialize(record.topic(), record.headers(), record.value());
  }

  private static boolean isNew(
      ConsumerRecord<?, ?> record, Map<TopicPartition, OffsetAndMetadata> stored) {
    OffsetAndMetadata next = stored.get(partitionOf(record));
    return next == null || record.offset() >= next.offset();
  }

  private static TopicPartition partitionOf(ConsumerRecord<?, ?> record) {
    return new TopicPartition(record.topic(), record.partition());
  }
}
