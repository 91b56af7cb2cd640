package io.queuetally.topology;

import io.queuetally.schemas.Topics;
import io.queuetally.topology.Tracked.ToRollUp;
import io.queuetally.topology.Validated.Reroute;
import io.queuetally.topology.batches.Envelope;
import io.queuetally.topology.figures.HeapBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.StoreBuilder;

/** Wires the processors together, as the diagram in docs/architecture.md shows them. */
final class Stages {
  private Stages() {}

  static void addTo(StreamsBuilder builder, TallySettings settings) {
    RetryingSerde serde = new RetryingSerde(settings.serdeSettings());
    HeapBudget budget = new HeapBudget(settings.limits().stateBytes());

    KStream<byte[], Validated> validated =
        builder.stream(sources(settings.topics()), byArrival())
            .process(
                () -> new ValidateProcessor(settings, serde),
                Named.as("validate"),
                add(builder, validateStores()));

    KStream<byte[], TrackInput> rerouted =
        only(Reroute.class, validated, "elsewhere")
            .repartition(
                through(
                    "reroute",
                    settings,
                    Reroute::tasks,
                    record -> record.input().toBytes(),
                    bytes -> new Reroute(Partitions.NONE, TrackInput.read(bytes))))
            .mapValues(Reroute::input, Named.as("rerouted"));

    KStream<byte[], Tracked> tracked =
        only(TrackInput.class, validated, "here")
            .merge(rerouted, Named.as("by-thing"))
            .process(
                () -> new TrackProcessor(settings, serde, budget),
                Named.as("track"),
                add(builder, trackStores()));
    publish(only(Outgoing.class, tracked, "single-things"), "track-results");

    KStream<byte[], Outgoing> rolledUp =
        only(ToRollUp.class, tracked, "net-changes")
            .repartition(
                through(
                    "batches",
                    settings,
                    ToRollUp::task,
                    record -> record.envelope().toBytes(),
                    bytes -> new ToRollUp(Partitions.NONE, Envelope.read(bytes))))
            .process(
                () -> new RollUpProcessor(settings, serde, budget),
                Named.as("roll-up"),
                add(builder, rollUpStores(settings)));
    // The results, and the barriers back to the input.
    publish(rolledUp, "roll-up-results");
  }

  /** The branch of a stream that has the records of one type. */
  @SuppressWarnings("unchecked") // The filter lets no other type through.
  private static <T, B extends T> KStream<byte[], B> only(
      Class<B> type, KStream<byte[], T> stream, String name) {
    return (KStream<byte[], B>)
        stream.filter((key, record) -> type.isInstance(record), Named.as(name));
  }

  private static List<String> sources(Topics topics) {
    return Stream.concat(topics.inputs().stream(), Stream.of(topics.requests())).toList();
  }

  /** Event time lives in the value alone. A record without a timestamp has only just arrived. */
  private static Consumed<byte[], byte[]> byArrival() {
    return Consumed.with(Serdes.ByteArray(), Serdes.ByteArray())
        .withName("input")
        .withOffsetResetPolicy(AutoOffsetReset.earliest())
        .withTimestampExtractor(
            (record, partitionTime) ->
                record.timestamp() >= 0 ? record.timestamp() : System.currentTimeMillis());
  }

  private static <T> Repartitioned<byte[], T> through(
      String name,
      TallySettings settings,
      Function<T, Partitions> partitions,
      Function<T, byte[]> write,
      Function<byte[], T> read) {
    Serde<T> serde =
        Serdes.serdeFrom(
            (topic, record) -> write.apply(record), (topic, bytes) -> read.apply(bytes));
    return Repartitioned.with(Serdes.ByteArray(), serde)
        .withName(name)
        .withNumberOfPartitions(settings.partitions())
        .withStreamPartitioner(partitioner(partitions));
  }

  private static void publish(KStream<byte[], Outgoing> stream, String name) {
    Serde<Outgoing> serde =
        Serdes.serdeFrom(
            (topic, record) -> record.value(),
            (topic, value) -> new Outgoing(topic, Partitions.NONE, value));
    stream.to(
        (key, record, context) -> record.topic(),
        Produced.with(Serdes.ByteArray(), serde, partitioner(Outgoing::partitions)).withName(name));
  }

  @SuppressWarnings("removal") // The deprecated method is still the one that must be implemented.
  private static <T> StreamPartitioner<byte[], T> partitioner(Function<T, Partitions> partitions) {
    return (topic, key, record, count) -> Optional.of(partitions.apply(record).among(count));
  }

  static List<StoreBuilder<?>> stores(TallySettings settings) {
    return Stream.of(validateStores(), trackStores(), rollUpStores(settings))
        .flatMap(List::stream)
        .toList();
  }

  private static List<StoreBuilder<?>> validateStores() {
    return List.of(StoredSegments.builder(ValidateProcessor.STORE));
  }

  private static List<StoreBuilder<?>> trackStores() {
    return List.of(
        StoredSegments.builder(TrackProcessor.STORE),
        RocksStore.builder(TrackProcessor.ENDED_STORE, TopicPlan.ofState(InternalTopic.ENDED)),
        BeforeCommit.store(TrackProcessor.HOOK));
  }

  private static List<StoreBuilder<?>> rollUpStores(TallySettings settings) {
    List<StoreBuilder<?>> stores = new ArrayList<>();
    stores.add(StoredSegments.builder(RollUpProcessor.STORE));
    stores.add(StoredSegments.builder(RollUpProcessor.COORDINATOR_STORE));
    stores.add(BeforeCommit.store(RollUpProcessor.HOOK));
    if (settings.history().finest() != null) {
      stores.add(RocksStore.builder(RollUpProcessor.HISTORY_STORE, TopicPlan.SIZES));
    }
    return stores;
  }

  private static String[] add(StreamsBuilder builder, List<StoreBuilder<?>> stores) {
    stores.forEach(builder::addStateStore);
    return stores.stream().map(StoreBuilder::name).toArray(String[]::new);
  }
}
