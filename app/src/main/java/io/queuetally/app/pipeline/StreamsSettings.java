package io.queuetally.app.pipeline;

import io.queuetally.app.settings.Connection;
import io.queuetally.topology.TallyTopology;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.streams.StreamsConfig;

/** The Streams settings: the topology's defaults, then the user's, then the deployment's. */
final class StreamsSettings {
  private StreamsSettings() {}

  static Properties of(Connection connection, Deployment deployment, Path stateDir) {
    Properties settings = new Properties();
    settings.putAll(TallyTopology.streamsDefaults());
    settings.compute(
        StreamsConfig.NUM_STREAM_THREADS_CONFIG,
        (name, threads) -> Math.min((Integer) threads, deployment.partitions()));
    settings.putAll(connection.kafkaSettings());
    if (!connection.settings().containsKey(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG)) {
      // A transaction must be committed well before it times out, even while catching up.
      long third = transactionTimeoutMillis(settings) / 3;
      settings.compute(
          StreamsConfig.COMMIT_INTERVAL_MS_CONFIG,
          (name, millis) -> Math.min((Integer) millis, third));
    }
    // Streams sets this itself, and warns if anyone else does.
    settings.remove("allow.auto.create.topics");
    String member = connection.settings().get("group.instance.id");
    if (member != null) {
      settings.put(StreamsConfig.mainConsumerPrefix("group.instance.id"), member);
    }
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, deployment.applicationId());
    // Under the id, so that stores left by an earlier deployment of the same name are never read.
    String chosen = connection.settings().get(StreamsConfig.STATE_DIR_CONFIG);
    Path parent = chosen == null ? stateDir : Path.of(chosen);
    settings.put(StreamsConfig.STATE_DIR_CONFIG, parent.resolve(deployment.id()).toString());
    return settings;
  }

  private static long transactionTimeoutMillis(Properties settings) {
    String name = ProducerConfig.TRANSACTION_TIMEOUT_CONFIG;
    Object given = settings.getOrDefault(StreamsConfig.producerPrefix(name), settings.get(name));
    return (Integer) ConfigDef.parseType(name, given, ConfigDef.Type.INT);
  }
}
