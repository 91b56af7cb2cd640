package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;

import io.queuetally.app.kafka.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;

/** Refuses existing topics whose settings would lose records or stop the pipeline. */
final class TopicCheck {
  private TopicCheck() {}

  static void checkSettings(Admin admin, List<NewTopic> plan) {
    Map<ConfigResource, Config> actual =
        await(admin.describeConfigs(plan.stream().map(TopicCheck::resource).toList()).all());
    List<String> problems = new ArrayList<>();
    for (NewTopic topic : plan) {
      Config config = actual.getOrDefault(resource(topic), new Config(List.of()));
      new TreeMap<>(topic.configs())
          .forEach(
              (key, wanted) -> {
                ConfigEntry found = config.get(key);
                if (found != null && !suffices(key, found.value(), wanted)) {
                  problems.add(
                      "%s needs %s=%s, not %s".formatted(topic.name(), key, wanted, found.value()));
                }
              });
    }
    if (!problems.isEmpty()) {
      throw Failure.failed(
              problems.get(0)
                  + "; change it with kafka-configs.sh"
                  + (problems.size() > 1 ? ", and also:" : ""))
          .followedBy(problems.subList(1, problems.size()));
    }
  }

  static ConfigResource resource(NewTopic topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
  }

  /** Segment sizes, and how long a timed topic is kept, are the operator's choice. */
  private static boolean suffices(String key, String found, String wanted) {
    return switch (key) {
      case CLEANUP_POLICY_CONFIG -> words(found).equals(words(wanted));
      case MESSAGE_TIMESTAMP_TYPE_CONFIG -> found.equals(wanted);
      case MAX_MESSAGE_BYTES_CONFIG, MIN_COMPACTION_LAG_MS_CONFIG ->
          Long.parseLong(found) >= Long.parseLong(wanted);
      case RETENTION_MS_CONFIG, RETENTION_BYTES_CONFIG ->
          !wanted.equals("-1") || found.equals("-1");
      default -> true;
    };
  }

  private static Set<String> words(String list) {
    return Set.copyOf(List.of(list.split("\\s*,\\s*")));
  }
}
