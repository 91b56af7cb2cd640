package io.queuetally.topology;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyConfig;

/**
 * The pipeline, alone or as part of another Streams application. Create {@link TopicPlan}'s topics
 * first.
 */
public final class TallyTopology {
  private static final int MOST_THREADS = 4;

  private TallyTopology() {}

  public static Topology build(TallySettings settings) {
    // Streams checks that every store and internal topic is named only when given a config here.
    Map<String, Object> strict =
        Map.of(
            StreamsConfig.APPLICATION_ID_CONFIG, "unused",
            StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, "unused:9092",
            StreamsConfig.ENSURE_EXPLICIT_INTERNAL_RESOURCE_NAMING_CONFIG, true);
    StreamsBuilder builder = new StreamsBuilder(new TopologyConfig(new StreamsConfig(strict)));
    addTo(builder, settings);
    return builder.build();
  }

  /** Its tasks refuse to start under Streams settings that could lose or double a record. */
  public static void addTo(StreamsBuilder builder, TallySettings settings) {
    Stages.addTo(builder, settings);
  }

  /** Why the topology built from these very settings is waiting for the registry, if it is. */
  public static Optional<String> registryWait(TallySettings settings) {
    return RegistryWaits.of(settings.serdeSettings());
  }

  /** The Streams settings that the pipeline is built for. The first two bear on the figures. */
  public static Map<String, Object> streamsDefaults() {
    Map<String, Object> settings = new HashMap<>();
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    // For the repartition topics. This prefix outranks whatever a shared client file says.
    settings.put(
        StreamsConfig.mainConsumerPrefix(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG), "earliest");
    // The processors ask for a commit whenever they have sent something; this is the backstop.
    settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 10_000);
    settings.put(
        StreamsConfig.NUM_STREAM_THREADS_CONFIG,
        Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()));

    // No figure depends on the order between partitions, so none need wait for another.
    settings.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    // A dead instance holds up all figures until its session ends.
    settings.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 15_000);
    // A new instance takes over a few tasks at each probe.
    settings.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
    // The clients' settings have no prefix, so that a user's override wins with or without one.
    settings.put(StreamsConfig.RECEIVE_BUFFER_CONFIG, -1);
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 30_000);
    settings.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, TopicPlan.MAX_RECORD_BYTES);
    settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
    settings.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
    settings.put(
        StreamsConfig.topicPrefix(TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
        TopicPlan.MAX_RECORD_BYTES);
    return settings;
  }
}
