package io.queuetally.app.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.app.settings.Connection;
import io.queuetally.schemas.Topics;
import io.queuetally.topology.history.HistorySettings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.streams.StreamsConfig;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamsSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "transaction.timeout.ms, 6000, 2000",
    "producer.transaction.timeout.ms, 9000, 3000",
    "transaction.timeout.ms, 600000, 10000",
    "commit.interval.ms, 500, 500"
  })
  void commitsComeWellWithinTheTransactionTimeOut(String setting, String value, long interval) {
    Connection connection =
        new Connection(
            Map.of("bootstrap.servers", "127.0.0.1:9092", setting, value), Topics.DEFAULT);
    Deployment deployment =
        new Deployment("id", 1, "app", 4, HistorySettings.DEFAULT, Map.of(), false);

    Properties settings = StreamsSettings.of(connection, deployment, Path.of("state"));

    assertThat(new StreamsConfig(settings).getLong("commit.interval.ms")).isEqualTo(interval);
  }
}
