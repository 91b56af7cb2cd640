package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;
import static java.util.stream.Collectors.joining;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.Failure;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.topology.TopicPlan;
import io.queuetally.topology.history.HistorySettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.utils.Utils;

/** Creates a deployment's topics, or says which to create where it may not. */
public final class TopicSetup {
  private static final RetryPolicy<Boolean> UNTIL_TRUE =
      RetryPolicy.<Boolean>builder()
          .handleIf((result, error) -> error == null && !result)
          .withBackoff(Duration.ofMillis(20), Duration.ofMillis(100))
          .withMaxAttempts(300)
          .build();

  private final Admin admin;
  private final Connection connection;

  TopicSetup(Admin admin, Connection connection) {
    this.admin = admin;
    this.connection = connection;
  }

  /** Makes the topics alone, for a program that runs the topology or writes results itself. */
  public static void ensure(Connection connection, PipelineSettings settings) {
    try (Admin admin = Admin.create(connection.kafkaSettings())) {
      TopicSetup setup = new TopicSetup(admin, connection);
      setup.create(
          setup.plan(
              settings.partitions().orElse(PipelineSettings.DEFAULT_PARTITIONS),
              settings.history().apply(HistorySettings.DEFAULT)));
    }
  }

  List<NewTopic> plan(int partitions, HistorySettings history) {
    List<NewTopic> plan = new ArrayList<>(TopicPlan.of(connection.topics(), partitions, history));
    plan.add(
        new NewTopic(Deployment.topic(connection.topics()), Optional.of(1), Optional.empty())
            .configs(TopicPlan.NEVER_EXPIRING));
    return plan;
  }

  /** Those of {@link #plan}, and the internal topics of this Streams application. */
  List<NewTopic> planWithState(String applicationId, int partitions, HistorySettings history) {
    List<NewTopic> plan = plan(partitions, history);
    plan.addAll(TopicPlan.internal(applicationId, partitions, history));
    return plan;
  }

  Set<String> names() {
    return await(admin.listTopics().names());
  }

  /** The partition count of each of these topics that exists. */
  Map<String, Integer> partitionCounts(Collection<String> topics) {
    return describe(topics, topic -> topic.partitions().size());
  }

  /** Kafka's id of each of this epoch's changelog and repartition topics that exists. */
  Map<String, String> stateTopicIds(Deployment deployment) {
    return describe(deployment.stateTopics(), topic -> topic.topicId().toString());
  }

  /** The state topics that have been deleted and made again since their ids were recorded. */
  Set<String> replacedStateTopics(Deployment deployment) {
    Map<String, String> ids = stateTopicIds(deployment);
    ids.entrySet()
        .removeIf(
            now ->
                now.getValue()
                    .equals(deployment.topicIds().getOrDefault(now.getKey(), now.getValue())));
    return ids.keySet();
  }

  private <T> Map<String, T> describe(
      Collection<String> topics, Function<TopicDescription, T> property) {
    Map<String, T> found = new TreeMap<>();
    TopicRanges.describe(admin, topics)
        .forEach((name, topic) -> found.put(name, property.apply(topic)));
    return found;
  }

  /** The partition count of input topics that are already there. */
  Optional<Integer> inputPartitions() {
    return partitionCounts(connection.topics().inputs()).values().stream().max(Integer::compare);
  }

  /** Creates those that are missing. */
  void create(List<NewTopic> plan) {
    Set<String> existing = names();
    List<NewTopic> missing =
        plan.stream().filter(topic -> !existing.contains(topic.name())).map(this::tuned).toList();
    Map<String, KafkaFuture<Void>> outcomes = admin.createTopics(missing).values();
    List<NewTopic> refused = new ArrayList<>();
    ApiException refusal = null;
    for (NewTopic topic : missing) {
      try {
        await(outcomes.getOrDefault(topic.name(), KafkaFuture.completedFuture(null)));
      } catch (TopicExistsException e) {
        // Another instance is starting too.
      } catch (RetriableException e) {
        throw e;
      } catch (ApiException e) {
        refused.add(topic);
        refusal = e;
      }
    }
    if (refusal != null) {
      throw Failure.failed(
              "cannot create %d topics (%s); allow it, or have them created with kafka-topics.sh:"
                  .formatted(refused.size(), refusal.getMessage()),
              refusal)
          .followedBy(refused.stream().map(TopicSetup::createArguments).toList());
    }
    awaitVisible(missing);
  }

  /** Adds partitions to the topics that have fewer than planned. */
  void grow(List<NewTopic> plan) {
    Map<String, Integer> counts = partitionCounts(plan.stream().map(NewTopic::name).toList());
    Map<String, NewPartitions> growth = new TreeMap<>();
    for (NewTopic topic : plan) {
      if (counts.getOrDefault(topic.name(), Integer.MAX_VALUE) < topic.numPartitions()) {
        growth.put(topic.name(), NewPartitions.increaseTo(topic.numPartitions()));
      }
    }
    await(admin.createPartitions(growth).all());
  }

  void keepSlotHistoryFor(HistorySettings history) {
    set(
        List.of(connection.topics().name(ResultTopic.SLOT_HISTORY)),
        TopicConfig.RETENTION_MS_CONFIG,
        Long.toString(history.slotRetention().toMillis()));
  }

  void set(List<String> topics, String key, String value) {
    AlterConfigOp change = new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET);
    Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
    topics.forEach(
        topic ->
            changes.put(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(change)));
    await(admin.incrementalAlterConfigs(changes).all());
  }

  /** The controller confirms a new topic before every broker knows of it. */
  private void awaitVisible(List<NewTopic> created) {
    List<String> wanted = created.stream().map(NewTopic::name).toList();
    Failsafe.with(UNTIL_TRUE).get(() -> names().containsAll(wanted));
  }

  /** Applies the user's {@code topic.*} and {@code replication.factor}, as Streams would. */
  private NewTopic tuned(NewTopic topic) {
    Map<String, String> configs =
        new TreeMap<>(Utils.entriesWithPrefix(connection.settings(), "topic."));
    configs.putAll(topic.configs());
    Optional<Short> replicas =
        Optional.ofNullable(connection.settings().get("replication.factor")).map(Short::valueOf);
    return new NewTopic(topic.name(), Optional.of(topic.numPartitions()), replicas)
        .configs(configs);
  }

  private static String createArguments(NewTopic topic) {
    return "--create --topic %s --partitions %d".formatted(topic.name(), topic.numPartitions())
        + topic.configs().entrySet().stream()
            .map(config -> " --config " + config.getKey() + "=" + config.getValue())
            .collect(joining());
  }
}
