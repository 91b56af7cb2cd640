package io.queuetally.app.pipeline;

import static io.queuetally.app.settings.Reachability.await;

import io.queuetally.app.cli.Failure;
import io.queuetally.app.settings.Connection;
import io.queuetally.schemas.InputTopic;
import io.queuetally.topology.TopicPlan;
import io.queuetally.topology.history.HistorySettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/**
 * Begins a new epoch. Its Streams application has a new name, and so no offsets and no state. The
 * record says that a reset is under way until the old results are gone, so it can be run again.
 */
final class Reset {
  private final Admin admin;
  private final Connection connection;
  private final boolean discardsEvents;
  private final TopicSetup topics;
  private final Leftovers leftovers;
  private final List<String> inputs;
  private final Optional<Deployment> before;
  private final HistorySettings history;
  private final int partitions;

  Reset(Admin admin, Connection connection, PipelineSettings asked, boolean discardsEvents) {
    this.admin = admin;
    this.connection = connection;
    this.discardsEvents = discardsEvents;
    topics = new TopicSetup(admin, connection);
    leftovers = new Leftovers(admin, connection);
    inputs = Arrays.stream(InputTopic.values()).map(connection.topics()::name).toList();
    before =
        topics.names().contains(Deployment.topic(connection.topics()))
            ? Deployment.current(connection)
            : Optional.empty();
    history =
        asked.history().apply(before.map(Deployment::history).orElse(HistorySettings.DEFAULT));
    int most =
        topics
            .partitionCounts(topics.plan(1, history).stream().map(NewTopic::name).toList())
            .values()
            .stream()
            .reduce(1, Math::max);
    partitions = asked.partitions().orElse(most);
    if (partitions < most) {
      throw Failure.usage(
          "Kafka cannot take partitions away; give --partitions " + most + " or more");
    }
    if (!discardsEvents) {
      before.ifPresent(new SchemaIds(connection)::check);
    }
  }

  void checkStopped() {
    String group =
        before.map(Deployment::applicationId).orElse(Deployment.applicationId(connection, 1));
    try {
      if (await(admin.describeConsumerGroups(List.of(group)).all()).values().stream()
          .anyMatch(found -> !found.members().isEmpty())) {
        throw Failure.failed(
            "the pipeline is running; stop every instance first (one that was killed counts as"
                + " running for 15 seconds)");
      }
    } catch (GroupIdNotFoundException e) {
      // It never ran.
    }
  }

  /** What will be lost, and what is there to count again. */
  List<String> describe() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "This deletes all figures and history under the prefix '%s' at %s."
            .formatted(connection.topics().prefix(), connection.bootstrapServers()));
    if (discardsEvents) {
      lines.add(
          "It also deletes every event in the input topics, so nothing can be counted again.");
    } else {
      lines.addAll(new RetentionReport(admin).describe(inputs));
    }
    return lines;
  }

  Deployment perform() {
    List<NewTopic> plan = topics.plan(partitions, history);
    topics.create(plan);
    long epoch = before.map(Deployment::epoch).orElseGet(leftovers::newestEpoch) + 1;
    Deployment next =
        new Deployment(
            UUID.randomUUID().toString(),
            epoch,
            Deployment.applicationId(connection, epoch),
            partitions,
            history,
            before.map(Deployment::schemas).filter(ids -> !discardsEvents).orElse(Map.of()),
            true);
    try (DeploymentLog log = new DeploymentLog(connection)) {
      if (!log.propose(next).id().equals(next.id())) {
        throw Failure.failed("another reset is under way; let it finish");
      }
      for (NewTopic topic : TopicPlan.of(connection.topics(), partitions, history)) {
        if (discardsEvents || !inputs.contains(topic.name())) {
          leftovers.clear(topic, oldResultsWouldMislead());
        }
      }
      Set<String> applications = new TreeSet<>();
      before.ifPresent(old -> applications.add(old.applicationId()));
      LongStream.rangeClosed(1, epoch)
          .forEach(earlier -> applications.add(Deployment.applicationId(connection, earlier)));
      leftovers.deleteApplications(applications);
      topics.grow(plan);
      topics.create(InternalTopics.of(next.applicationId(), partitions, history));
      topics.keepSlotHistoryFor(history);
      return log.propose(next.afterReset());
    }
  }

  /**
   * Their schema ids may be lost. And with more partitions a key moves, so that a reader could meet
   * its old deletion after its new record.
   */
  private boolean oldResultsWouldMislead() {
    return discardsEvents
        || before.filter(old -> !old.resetting() && old.partitions() == partitions).isEmpty();
  }
}
