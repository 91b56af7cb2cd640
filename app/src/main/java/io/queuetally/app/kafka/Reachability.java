package io.queuetally.app.kafka;

import static io.queuetally.schemas.KafkaCalls.await;

import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.serde.RegistryUnavailableException;
import io.queuetally.schemas.serde.SchemaRegistry;
import io.queuetally.schemas.serde.UnknownSchemaException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.security.JaasContext;

/** Finds out in seconds what Kafka's clients would retry for minutes. */
public final class Reachability {
  private static final String PATIENCE_MILLIS = "8000";

  private Reachability() {}

  /** Fails unless the broker and the registry answer. Returns the topics that may be seen. */
  public static Set<String> checkServers(Connection connection) {
    checkLoginSyntax(connection);
    // Its client is slow to load. It is asked only after the broker, in case both are starting.
    Future<SchemaRegistry> registry =
        CompletableFuture.supplyAsync(() -> SchemaRegistry.connect(connection.serdeSettings()));
    Set<String> topics = listTopics(connection);
    try {
      await(registry).schema(SchemaRegistry.UNUSED_ID);
    } catch (UnknownSchemaException e) {
      // A refusal still shows that the server answers.
    } catch (RegistryUnavailableException e) {
      // A shared registry may show this user only Queuetally's own schemas.
      if (!e.isForbidden()) {
        throw e;
      }
    }
    return topics;
  }

  /** Fails also where no pipeline has ever run under this prefix. */
  public static void checkDeployment(Connection connection) {
    Set<String> topics = checkServers(connection);
    // A collector may see only the input topics, and a reader only the results.
    if (!topics.contains(connection.topics().name(InputTopic.INVENTORY))
        && !topics.contains(connection.topics().name(ResultTopic.CLUSTERS))) {
      throw Failure.failed(
          ("Kafka at %s shows no topics of a pipeline with the prefix '%s'; start `queuetally run`"
                  + " there first, or check --topic-prefix and this user's rights")
              .formatted(connection.bootstrapServers(), connection.topics().prefix()));
    }
  }

  /** Kafka's own complaint quotes the word that it stumbled on, which may be the password. */
  private static void checkLoginSyntax(Connection connection) {
    String login = connection.settings().get(SaslConfigs.SASL_JAAS_CONFIG);
    if (login == null || connection.settings().containsKey("config.providers")) {
      return;
    }
    try {
      JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(login)));
    } catch (IllegalArgumentException e) {
      throw Failure.usage(
          "sasl.jaas.config is not valid; it takes the form"
              + " LOGIN_MODULE required username=\"...\" password=\"...\";");
    }
  }

  private static Set<String> listTopics(Connection connection) {
    int patience =
        Integer.parseInt(
            connection
                .settings()
                .getOrDefault(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS));
    try (Admin admin = Admin.create(connection.kafkaSettings())) {
      return await(admin.listTopics(new ListTopicsOptions().timeoutMs(patience)).names());
    } catch (TimeoutException e) {
      throw Failure.failed(
          "no Kafka broker answers at "
              + connection.bootstrapServers()
              + "; check --bootstrap-server and security.protocol, and that the broker is running (an embedded one needs the login that `client-config` prints)",
          e);
    } catch (KafkaException e) {
      throw Causes.innermost(e).contains("bootstrap")
          ? Failure.usage(
              "cannot find "
                  + connection.bootstrapServers()
                  + "; give --bootstrap-server HOST:PORT",
              e)
          : Diagnosis.of(e);
    }
  }
}
