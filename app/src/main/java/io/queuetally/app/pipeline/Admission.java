package io.queuetally.app.pipeline;

import io.queuetally.app.cli.Failure;
import io.queuetally.app.settings.Connection;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.topology.history.HistorySettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/** Lets an instance join the deployment under its prefix, or found it, if it would count alike. */
final class Admission {
  private static final String RECOUNT = "stop every instance and run `queuetally reset";

  private final Admin admin;
  private final Connection connection;
  private final PipelineSettings asked;
  private final TopicSetup topics;
  private final SchemaIds schemas;

  Admission(Admin admin, Connection connection, PipelineSettings asked) {
    this.admin = admin;
    this.connection = connection;
    this.asked = asked;
    topics = new TopicSetup(admin, connection);
    schemas = new SchemaIds(connection);
  }

  Deployment admit() {
    if (!topics.names().contains(Deployment.topic(connection.topics()))) {
      BrokerCheck.checkTransactions(admin);
      topics.create(
          topics.planWithState(
              Deployment.applicationId(connection, 1),
              partitionsIfNew(),
              asked.history().apply(HistorySettings.DEFAULT)));
    }
    try (DeploymentLog log = new DeploymentLog(connection)) {
      // In this order, since a founder writes its record before any result.
      boolean hasResults = hasResults();
      Deployment found = log.current().orElseGet(() -> log.propose(found(hasResults)));
      HistorySettings history = asked.history().apply(found.history());
      checkAgreement(found, history);
      schemas.check(found);
      checkTopics(found, history);
      if (hasResults && new Position(admin, connection, found.applicationId()).isLost()) {
        throw Failure.failed(
            ("Kafka no longer has the offsets of the group %s,"
                    + " so going on would count things twice; %s`")
                .formatted(found.applicationId(), RECOUNT));
      }
      Deployment amended = found.with(history, schemas.register());
      if (!history.slotRetention().equals(found.history().slotRetention())) {
        topics.keepSlotHistoryFor(history);
      }
      return amended.equals(found) ? found : log.propose(amended);
    }
  }

  private int partitionsIfNew() {
    return asked
        .partitions()
        .orElseGet(() -> topics.inputPartitions().orElse(PipelineSettings.DEFAULT_PARTITIONS));
  }

  private Deployment found(boolean hasResults) {
    if (hasResults) {
      throw Failure.failed(
          "the topics under '%s' hold results, but %s does not say whose; %s`"
              .formatted(
                  connection.topics().prefix(), Deployment.topic(connection.topics()), RECOUNT));
    }
    Deployment first =
        new Deployment(
            UUID.randomUUID().toString(),
            1,
            Deployment.applicationId(connection, 1),
            partitionsIfNew(),
            asked.history().apply(HistorySettings.DEFAULT),
            Map.of(),
            false);
    // A first start that is refused must leave no record that a second one would have to match.
    checkTopics(first, first.history());
    return first.with(first.history(), schemas.register());
  }

  /** Whether any instance has ever published a result under this prefix. */
  boolean hasResults() {
    return TopicRanges.of(admin, List.of(connection.topics().name(ResultTopic.CLUSTERS)))
        .values()
        .stream()
        .anyMatch(range -> range.end() > 0);
  }

  private void checkAgreement(Deployment found, HistorySettings history) {
    if (found.resetting()) {
      throw Failure.failed(
          "a reset has not finished; wait for it, or run `queuetally reset` again");
    }
    if (!found.applicationId().equals(Deployment.applicationId(connection, found.epoch()))) {
      throw Failure.failed(
          ("the topics under '%s' belong to the application %s, and a second would overwrite its"
                  + " results; use its application.id, or another --topic-prefix")
              .formatted(connection.topics().prefix(), found.applicationId()));
    }
    int partitions = asked.partitions().orElse(found.partitions());
    if (partitions != found.partitions()) {
      throw Failure.failed(
          "this deployment has %d partitions; leave out --partitions, or %s --partitions %d`"
              .formatted(found.partitions(), RECOUNT, partitions));
    }
    if (!history.retention().keySet().equals(found.history().retention().keySet())
        || !Objects.equals(history.slotStep(), found.history().slotStep())) {
      throw Failure.failed(
          "this deployment runs with %s; keep those steps, or %s %s`"
              .formatted(
                  HistoryOptions.spell(found.history()), RECOUNT, HistoryOptions.spell(history)));
    }
  }

  private void checkTopics(Deployment deployment, HistorySettings history) {
    List<NewTopic> plan =
        topics.planWithState(deployment.applicationId(), deployment.partitions(), history);
    Map<String, Integer> counts =
        topics.partitionCounts(plan.stream().map(NewTopic::name).toList());
    for (NewTopic topic : plan) {
      int count = counts.getOrDefault(topic.name(), topic.numPartitions());
      if (count != topic.numPartitions()) {
        throw Failure.failed(
            "%s has %d partitions where the deployment has %d, which would count things twice; %s`"
                .formatted(topic.name(), count, topic.numPartitions(), RECOUNT));
      }
    }
    Optional<String> lost =
        plan.stream().map(NewTopic::name).filter(name -> !counts.containsKey(name)).findFirst();
    if (lost.isPresent() && hasResults()) {
      throw Failure.failed("the topic %s has been deleted; %s`".formatted(lost.get(), RECOUNT));
    }
    topics.create(plan);
    TopicCheck.checkSettings(admin, plan);
  }
}
