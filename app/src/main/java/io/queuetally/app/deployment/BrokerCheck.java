package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;

import io.queuetally.app.kafka.Failure;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;

/**
 * Refuses a cluster with too few brokers for its transaction log, such as a single one at Kafka's
 * defaults. Clients would wait for it for ever, with no error.
 */
final class BrokerCheck {
  private static final Map<String, String> REPLICAS_SETTING =
      new TreeMap<>(
          Map.of(
              "__consumer_offsets", "offsets.topic.replication.factor",
              "__transaction_state", "transaction.state.log.replication.factor"));

  private BrokerCheck() {}

  static void checkTransactions(Admin admin) {
    Set<String> topics =
        await(admin.listTopics(new ListTopicsOptions().listInternal(true)).names());
    Collection<Node> brokers = await(admin.describeCluster().nodes());
    ConfigResource any =
        new ConfigResource(ConfigResource.Type.BROKER, brokers.iterator().next().idString());
    Config config;
    try {
      config = await(admin.describeConfigs(List.of(any)).all()).values().iterator().next();
    } catch (AuthorizationException e) {
      // A cluster with ACLs was set up with care, so go on without the check.
      return;
    }
    REPLICAS_SETTING.forEach(
        (topic, setting) -> {
          if (!topics.contains(topic)
              && config.get(setting) != null
              && Integer.parseInt(config.get(setting).value()) > brokers.size()) {
            throw Failure.failed(
                ("Kafka has %d broker(s) but %s=%s, so it cannot run transactions; lower it, with"
                        + " transaction.state.log.min.isr, or start more brokers")
                    .formatted(brokers.size(), setting, config.get(setting).value()));
          }
        });
  }
}
