package io.queuetally.app.deployment;

import static io.queuetally.schemas.KafkaCalls.await;
import static java.util.stream.Collectors.toMap;

import io.queuetally.app.kafka.Connection;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeProducersOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds a transaction that is open on a partition although its coordinator is done with it. Nothing
 * will end it, and no reader gets past it. Brokers 4.3.0 and 4.4.0 leave one when a partition has
 * no leader during a commit (KAFKA-20734).
 */
public final class HangingTransactions {
  private static final Logger LOG = LoggerFactory.getLogger(HangingTransactions.class);
  private static final int PATIENCE_MILLIS = 10_000;

  /** The brokers' default for transaction.max.timeout.ms, and time for them to act on it. */
  private static final Duration LONGEST_TRANSACTION = Duration.ofMinutes(16);

  private record Open(TopicPartition partition, long producer, long firstOffset) {
    String describe() {
      return "a transaction hangs on %s-%d at offset %d, so no figure can pass it; end it with `kafka-transactions.sh abort --topic %1$s --partition %2$d --start-offset %3$d`, then stop every instance and run `queuetally reset`"
          .formatted(partition.topic(), partition.partition(), firstOffset);
    }
  }

  private final Admin admin;
  private final List<String> topics;

  /** The topics that others write too, whose transactions this user may not be allowed to see. */
  private final Set<String> shared;

  private Map<Open, Long> openSinceNanos = Map.of();
  private Optional<String> found = Optional.empty();

  HangingTransactions(Admin admin, Connection connection, Deployment deployment) {
    this.admin = admin;
    topics =
        new TopicSetup(admin, connection)
                .planWithState(
                    deployment.applicationId(), deployment.partitions(), deployment.history())
                .stream()
                .map(NewTopic::name)
                .toList();
    shared = Set.copyOf(connection.topics().inputs());
  }

  /** For a command that is about to read the topics, and would only time out. */
  public static Optional<String> lookOnce(Connection connection) {
    try (Admin admin = Admin.create(connection.kafkaSettings())) {
      return Deployment.current(connection)
          .flatMap(deployment -> new HangingTransactions(admin, connection, deployment).look(true));
    }
  }

  /** Names one, with the cure. Asks the coordinators only about those that were open last time. */
  Optional<String> look() {
    return look(false);
  }

  private Optional<String> look(boolean atOnce) {
    try {
      Map<Open, Long> before = openSinceNanos;
      long now = System.nanoTime();
      openSinceNanos =
          openOn(heldBack()).stream()
              .collect(toMap(open -> open, open -> before.getOrDefault(open, now)));
      found =
          openSinceNanos.entrySet().stream()
              .filter(open -> atOnce || before.containsKey(open.getKey()))
              .filter(open -> hangs(open.getKey(), Duration.ofNanos(now - open.getValue())))
              .map(open -> open.getKey().describe())
              .min(Comparator.naturalOrder());
    } catch (InterruptException e) {
      throw e;
    } catch (KafkaException e) {
      // Some services do not offer these calls, and other checks report a broker that is away.
      LOG.info("Cannot look for hanging transactions", e);
    }
    return found;
  }

  private boolean hangs(Open open, Duration seenFor) {
    List<String> ids =
        await(
                admin
                    .listTransactions(
                        new ListTransactionsOptions()
                            .filterProducerIds(List.of(open.producer()))
                            .timeoutMs(PATIENCE_MILLIS))
                    .all())
            .stream()
            .map(TransactionListing::transactionalId)
            .toList();
    boolean abandoned =
        ids.isEmpty()
            ? !shared.contains(open.partition().topic())
                || seenFor.compareTo(LONGEST_TRANSACTION) > 0
            : await(admin.describeTransactions(ids).all()).values().stream()
                .noneMatch(transaction -> transaction.topicPartitions().contains(open.partition()));
    // A sound transaction ends on the partition before it does at its coordinator.
    return abandoned && openOn(List.of(open.partition())).contains(open);
  }

  /** The partitions with records that a reader of committed ones does not get. */
  private List<TopicPartition> heldBack() {
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    TopicRanges.describe(admin, topics)
        .forEach(
            (name, topic) ->
                topic
                    .partitions()
                    .forEach(
                        one ->
                            ends.put(
                                new TopicPartition(name, one.partition()), OffsetSpec.latest())));
    Map<TopicPartition, Long> committed = offsets(ends, IsolationLevel.READ_COMMITTED);
    Map<TopicPartition, Long> written = offsets(ends, IsolationLevel.READ_UNCOMMITTED);
    return ends.keySet().stream()
        .filter(one -> !Objects.equals(committed.get(one), written.get(one)))
        .toList();
  }

  private Map<TopicPartition, Long> offsets(
      Map<TopicPartition, OffsetSpec> ends, IsolationLevel level) {
    return await(
            admin.listOffsets(ends, new ListOffsetsOptions(level).timeoutMs(PATIENCE_MILLIS)).all())
        .entrySet()
        .stream()
        .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
  }

  private Set<Open> openOn(List<TopicPartition> partitions) {
    Set<Open> open = new HashSet<>();
    await(
            admin
                .describeProducers(
                    partitions, new DescribeProducersOptions().timeoutMs(PATIENCE_MILLIS))
                .all())
        .forEach(
            (partition, state) -> {
              for (ProducerState producer : state.activeProducers()) {
                producer
                    .currentTransactionStartOffset()
                    .ifPresent(
                        first -> open.add(new Open(partition, producer.producerId(), first)));
              }
            });
    return open;
  }
}
