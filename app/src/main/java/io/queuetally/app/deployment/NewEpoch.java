package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;

import io.queuetally.app.kafka.Closer;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.Failure;
import io.queuetally.topology.InternalTopic;
import io.queuetally.topology.TopicPlan;
import io.queuetally.topology.history.HistorySettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Begins an epoch, whose Streams application has a new name, and so no offsets and no state.
 * Nothing old is deleted until all that is new has been written, so this can be interrupted and
 * done again.
 */
final class NewEpoch implements AutoCloseable {
  private final Admin admin;
  private final Connection connection;
  private final TopicSetup topics;
  private final EarlierEpochs earlier;
  private final DeploymentLog log;
  private final Map<TopicPartition, TopicRanges.Range> oldResults;
  private final Deployment next;

  /**
   * Records that the epoch has begun, which keeps instances from starting, and makes its topics.
   *
   * @param before the newest epoch, as the caller found it
   * @param source the epoch whose state it will take, if that is in this Kafka
   * @param keepsInput whether the input's schema ids stay in use
   */
  NewEpoch(
      Admin admin,
      Connection connection,
      int partitions,
      HistorySettings history,
      Optional<Deployment> before,
      @Nullable Deployment source,
      boolean keepsInput) {
    this.admin = admin;
    this.connection = connection;
    topics = new TopicSetup(admin, connection);
    earlier = new EarlierEpochs(admin, connection);

    List<NewTopic> plan = topics.plan(partitions, history);
    topics.create(
        plan.stream()
            .filter(topic -> topic.name().equals(Deployment.topic(connection.topics())))
            .toList());
    next =
        Deployment.of(connection, before.map(Deployment::epoch).orElse(0L) + 1, partitions, history)
            .with(
                history, before.filter(any -> keepsInput).map(Deployment::schemas).orElse(Map.of()))
            .with(history, new SchemaIds(connection).register());
    try (Closer opened = new Closer()) {
      log = opened.add(new DeploymentLog(connection));
      // What the caller has read may since have been deleted.
      if (!log.current().or(() -> before).equals(before)
          || !log.propose(next.resettingFrom(source)).id().equals(next.id())) {
        throw Failure.failed(
            "another command has changed this deployment meanwhile; let it finish, and try again");
      }
      topics.create(topics.planWithState(next.applicationId(), partitions, history));
      topics.grow(plan);
      topics.keepSlotHistoryFor(history);
      oldResults = TopicRanges.of(admin, outputs().stream().map(NewTopic::name).toList());
      opened.transfer();
    }
  }

  /** The count that was asked for, or else the most that any topic has, or else the usual. */
  static int partitions(TopicSetup topics, PipelineSettings asked, int usual) {
    List<String> names =
        topics.plan(1, HistorySettings.DEFAULT).stream().map(NewTopic::name).toList();
    Optional<Integer> most = topics.partitionCounts(names).values().stream().max(Integer::compare);
    int partitions = asked.partitions().orElse(most.orElse(usual));
    if (partitions < most.orElse(1)) {
      throw Failure.usage(
          "Kafka cannot take partitions away; give --partitions %d or more, or restore a backup under another --topic-prefix"
              .formatted(most.orElse(1)));
    }
    return partitions;
  }

  Deployment deployment() {
    return next;
  }

  /** Has the epoch read its input from these offsets, and other partitions from their start. */
  void readFrom(Map<TopicPartition, Long> input) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    input.forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
    // A group with results and no offsets at all would be taken for one that has lost them.
    offsets.put(
        new TopicPartition(InternalTopic.BATCHES.of(next.applicationId()), 0),
        new OffsetAndMetadata(0));
    await(admin.alterConsumerGroupOffsets(next.applicationId(), offsets).all());
  }

  /** Deletes what earlier epochs left, and lets instances start. */
  Deployment finish(@Nullable Deployment source) {
    Deployment whole = next.withTopicIds(topics.stateTopicIds(next));
    amend(whole.resettingFrom(whole));
    earlier.truncate(outputs(), oldResults);
    earlier.deleteApplications(next, source);
    return amend(whole.ready());
  }

  private Deployment amend(Deployment changed) {
    Deployment holding = log.propose(changed);
    if (!holding.id().equals(next.id())) {
      throw Failure.failed(
          "another reset or restore has taken over; once it has finished, run `queuetally reset`,"
              + " since both have written results");
    }
    return holding;
  }

  private List<NewTopic> outputs() {
    List<String> inputs = connection.topics().inputs();
    return TopicPlan.of(connection.topics(), next.partitions(), next.history()).stream()
        .filter(topic -> !inputs.contains(topic.name()))
        .toList();
  }

  @Override
  public void close() {
    log.close();
  }
}
