package io.queuetally.benchmarks.comparison.dsl;

import io.queuetally.benchmarks.comparison.contenders.Launch;
import io.queuetally.benchmarks.comparison.contenders.PeerOutput;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.Topics;
import io.queuetally.schemas.events.AdEvent;
import io.queuetally.schemas.events.AllocationEvent;
import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.serde.AvroSerdes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** Two tables of things, each regrouped and summed. */
public final class DslMain {
  private static final Serde<String> TEXT = Serdes.String();

  private DslMain() {}

  public static void main(String[] arguments) throws IOException {
    Map<String, Object> given = Launch.settings(arguments);
    StreamsBuilder builder = new StreamsBuilder();
    countSlots(builder, AvroSerdes.create(given));
    sumQueues(builder, AvroSerdes.create(given));
    Launch.streams(builder.build(), settings(), given);
  }

  private static void countSlots(StreamsBuilder builder, Serde<AdEvent> avro) {
    builder.stream(Topics.DEFAULT.name(InputTopic.ADS), Consumed.with(TEXT, avro))
        .filter((key, ad) -> ad.getSlot() != null)
        .mapValues(DslMain::rowOf)
        // A slot seldom comes twice in one commit, so a cache here would merge nothing.
        .toTable(inMemory("slots", TEXT).withCachingDisabled())
        .groupBy((slot, row) -> KeyValue.pair(row, ""), Grouped.with("by-state", TEXT, TEXT))
        .count(inMemory("slot-counts", Serdes.Long()))
        .toStream()
        .mapValues(count -> Long.toString(count))
        .to(PeerOutput.SLOTS, Produced.with(TEXT, TEXT));
  }

  private static @Nullable String rowOf(AdEvent ad) {
    Slot slot = ad.getSlot();
    return slot.getRemoved()
        ? null
        : ad.getCluster() + "," + slot.getArch() + "," + slot.getOpSys() + "," + slot.getState();
  }

  /** An application's events share a key, so they meet with no join and no repartition. */
  private static void sumQueues(StreamsBuilder builder, Serde<AllocationEvent> avro) {
    builder.stream(Topics.DEFAULT.name(InputTopic.ALLOCATIONS), Consumed.with(TEXT, avro))
        .filter((key, event) -> event.getHeartbeat() == null)
        .groupByKey()
        .aggregate(Job::new, (key, event, job) -> job.apply(event), inMemory("jobs", Job.SERDE))
        .groupBy((key, job) -> job.byQueue(), Grouped.with("by-queue", TEXT, Totals.SERDE))
        .aggregate(
            () -> Totals.NONE,
            (queue, added, sum) -> sum.plus(added, 1),
            (queue, removed, sum) -> sum.plus(removed, -1),
            inMemory("queues", Totals.SERDE))
        .toStream()
        .flatMap(DslMain::rowsOf)
        .to(PeerOutput.QUEUES, Produced.with(TEXT, TEXT));
  }

  private static List<KeyValue<String, String>> rowsOf(String queue, Totals totals) {
    return totals.byPartition().entrySet().stream()
        .map(part -> KeyValue.pair(queue + "," + part.getKey(), part.getValue().toCsv()))
        .toList();
  }

  private static <V> Materialized<String, V, KeyValueStore<Bytes, byte[]>> inMemory(
      String name, Serde<V> values) {
    return Materialized.<String, V>as(Stores.inMemoryKeyValueStore(name))
        .withKeySerde(TEXT)
        .withValueSerde(values);
  }

  private static Map<String, Object> settings() {
    return Map.of(
        StreamsConfig.APPLICATION_ID_CONFIG,
        "dsl",
        StreamsConfig.PROCESSING_GUARANTEE_CONFIG,
        StreamsConfig.EXACTLY_ONCE_V2,
        StreamsConfig.NUM_STREAM_THREADS_CONFIG,
        Runtime.getRuntime().availableProcessors(),
        StreamsConfig.COMMIT_INTERVAL_MS_CONFIG,
        1000,
        StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG,
        256 << 20,
        StreamsConfig.MAX_TASK_IDLE_MS_CONFIG,
        StreamsConfig.MAX_TASK_IDLE_MS_DISABLED,
        StreamsConfig.consumerPrefix(ConsumerConfig.RECEIVE_BUFFER_CONFIG),
        -1,
        StreamsConfig.producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG),
        60_000,
        StreamsConfig.producerPrefix(ProducerConfig.COMPRESSION_TYPE_CONFIG),
        "lz4",
        StreamsConfig.producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG),
        128 * 1024);
  }
}
