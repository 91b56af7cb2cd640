package io.queuetally.app.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.queuetally.app.CommandRun;
import io.queuetally.app.Main;
import io.queuetally.app.deployment.PipelineSettings;
import io.queuetally.app.deployment.TopicSetup;
import io.queuetally.app.server.Served;
import io.queuetally.schemas.KafkaCalls;
import io.queuetally.schemas.Topics;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets into the embedded servers, started with settings that are meant for another Kafka. */
class LoginTest {
  private static final Map<String, String> FOREIGN =
      Map.of(
          "security.protocol", "SASL_SSL",
          "producer.security.protocol", "SSL",
          "sasl.mechanism", "OAUTHBEARER",
          "sasl.login.callback.handler.class", "org.example.Absent",
          "bearer.auth.token", "another-registrys",
          "schema.registry.ssl.truststore.location", "/absent",
          "broker.listener.security.protocol.map", "CONTROLLER:PLAINTEXT, embedded:PLAINTEXT",
          "broker.sasl.enabled.mechanisms", "PLAIN",
          "linger.ms", "7");

  @TempDir static Path home;
  private static EmbeddedKafka kafka;

  @BeforeAll
  static void start() {
    kafka =
        EmbeddedKafka.start(
            home.resolve("queuetally"), new EmbeddedSettings(0, 0, new Topics("site."), FOREIGN));
    TopicSetup.ensure(kafka.connection(), PipelineSettings.of(1));
    kafka.announce();
  }

  @AfterAll
  static void stop() {
    kafka.close();
  }

  @Test
  void theUsersSecuritySettingsAreLeftOutAndTheRestPassThrough() {
    assertThat(Reachability.checkServers(kafka.connection())).contains("site.ads");
    assertThat(kafka.connection().settings())
        .containsEntry("linger.ms", "7")
        .doesNotContainKey("producer.security.protocol");
  }

  @Test
  void theBrokerAndItsControllerAdmitOnlyTheLogin() throws Exception {
    Map<String, String> own = Login.read(kafka.dataDir()).inProcessSettings();
    Map<String, String> listeners =
        Map.of(
            "bootstrap.servers",
            kafka.connection().bootstrapServers(),
            "bootstrap.controllers",
            controller());
    listeners.forEach(
        (setting, address) -> {
          assertThat(clusterId(setting, address, own)).isNotEmpty();
          assertThatThrownBy(() -> clusterId(setting, address, Login.random().inProcessSettings()))
              .isInstanceOf(SaslAuthenticationException.class);
          // Kafka hangs up on a client that does not log in, which then tries until it gives up.
          Map<String, String> none =
              Map.of("default.api.timeout.ms", "2000", "request.timeout.ms", "2000");
          assertThatThrownBy(() -> clusterId(setting, address, none))
              .isInstanceOf(TimeoutException.class);
        });
  }

  @Test
  void anotherProcessLogsInWithoutSendingThePassword() {
    Connection found = DataFolder.runningIn(kafka.dataDir()).orElseThrow();
    String broker = found.bootstrapServers();

    assertThat(found.settings()).containsEntry("sasl.mechanism", "SCRAM-SHA-256");
    assertThat(clusterId("bootstrap.servers", broker, found.settings())).isNotEmpty();
    assertThatThrownBy(
            () -> clusterId("bootstrap.servers", broker, Login.random().clientSettings()))
        .isInstanceOf(SaslAuthenticationException.class);
  }

  @Test
  void theRegistryAdmitsOnlyTheLogin() throws IOException {
    URI subjects = URI.create(kafka.connection().registryUrl() + "/subjects");
    assertThat(Served.send(HttpRequest.newBuilder(subjects)).statusCode()).isEqualTo(401);

    String brokers = Login.read(kafka.dataDir()).brokerPassword();
    Connection wrong =
        new Connection(Map.of("basic.auth.user.info", "queuetally:" + brokers), Topics.DEFAULT)
            .withDefaults(kafka.connection().settings());
    assertThatThrownBy(() -> Reachability.checkServers(wrong))
        .hasMessageContaining("401")
        .hasMessageNotContaining(brokers);
  }

  @Test
  void aCommandLogsInUnaskedWhateverSecurityItsSettingsName() {
    Map<String, String> environment =
        Map.of(
            "XDG_DATA_HOME",
            home.toString(),
            "QUEUETALLY_KAFKA_SASL_MECHANISM",
            "GSSAPI",
            "QUEUETALLY_KAFKA_BEARER_AUTH_TOKEN",
            "other");
    CommandRun show = CommandRun.start(Main.commandLine(environment), "show", "--json").finish();

    assertThat(show.status()).as("%s", show).isZero();
  }

  @Test
  void clientConfigPrintsAFileThatIsEnoughForAnyCommand(@TempDir Path elsewhere)
      throws IOException {
    String printed = CommandRun.queuetally("client-config", "--data-dir", kafka.dataDir()).out();
    CommandRun show =
        CommandRun.queuetally(
            "show", "--config", Files.writeString(elsewhere.resolve("client"), printed));

    assertThat(show.status()).as("%s", show).isZero();
  }

  @Test
  void clientConfigGivesLibrdkafkaItsOwnNames() throws IOException {
    Properties printed = new Properties();
    printed.load(
        new StringReader(
            CommandRun.queuetally(
                    "client-config", "--format=librdkafka", "--data-dir", kafka.dataDir())
                .out()));

    assertThat(printed)
        .containsEntry("bootstrap.servers", kafka.connection().bootstrapServers())
        .containsEntry("sasl.password", Login.read(kafka.dataDir()).brokerPassword())
        .doesNotContainKeys("sasl.jaas.config", "topic-prefix");
  }

  private static String controller() throws Exception {
    ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
    try (Admin admin = Admin.create(kafka.connection().kafkaSettings())) {
      return admin
          .describeConfigs(List.of(broker))
          .all()
          .get()
          .get(broker)
          .get("controller.quorum.voters")
          .value()
          .replace("1@", "");
    }
  }

  private static String clusterId(String setting, String address, Map<String, String> login) {
    Map<String, Object> settings = new HashMap<>(login);
    settings.put(setting, address);
    try (Admin admin = Admin.create(settings)) {
      return KafkaCalls.await(admin.describeCluster().clusterId());
    }
  }
}
