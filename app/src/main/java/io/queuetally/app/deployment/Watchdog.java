package io.queuetally.app.deployment;

import io.queuetally.app.kafka.Causes;
import io.queuetally.app.kafka.Closer;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.DiskSpace;
import io.queuetally.app.kafka.Failure;
import io.queuetally.results.BackgroundTasks;
import io.queuetally.topology.TallySettings;
import io.queuetally.topology.TallyTopology;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps checking what was checked at the start: the disk, the topics, the epoch and the ids. Also
 * looks for hanging transactions.
 */
final class Watchdog implements AutoCloseable {
  private static final Duration DISK_INTERVAL = Duration.ofMillis(250);
  private static final Duration TOPIC_INTERVAL = Duration.ofSeconds(2);
  private static final Duration SERVER_INTERVAL = Duration.ofSeconds(5);
  private static final Duration HANGING_INTERVAL = Duration.ofSeconds(10);

  /**
   * Short, so that a registry that has lost its schemas stops the instance before events are
   * rejected for their unknown schema ids.
   */
  private static final Duration REGISTRY_PATIENCE = Duration.ofSeconds(3);

  private final Closer parts = new Closer();
  private final BackgroundTasks checks = new BackgroundTasks("watchdog", 5);
  private final TallySettings topology;
  private final TopicWatch topics;
  private final Consumer<Throwable> stop;
  private volatile @Nullable String serverOutage;
  private volatile @Nullable String topicOutage;
  private volatile Optional<String> hanging = Optional.empty();
  private Optional<String> reported = Optional.empty();

  Watchdog(
      Connection connection,
      Deployment deployment,
      TallySettings topology,
      Path disk,
      Consumer<Throwable> stop) {
    this.topology = topology;
    this.stop = stop;
    try (Closer clients = new Closer()) {
      Admin admin = Admin.create(connection.kafkaSettings());
      clients.add(() -> admin.close(Duration.ZERO));
      topics =
          new TopicWatch(
              admin,
              new TopicSetup(admin, connection)
                  .planWithState(
                      deployment.applicationId(), deployment.partitions(), deployment.history()));
      // Notes the topics' ids before anything is counted.
      checkTopics();
      SchemaIds schemas = new SchemaIds(connection);
      DeploymentLog log = clients.add(new DeploymentLog(connection));
      parts.add(clients.transfer());
      parts.add(checks);
      repeat(DISK_INTERVAL, () -> DiskSpace.check(disk));
      repeat(TOPIC_INTERVAL, this::checkTopics);
      repeat(SERVER_INTERVAL, () -> checkServers(log, schemas, deployment));
      HangingTransactions transactions = new HangingTransactions(admin, connection, deployment);
      repeat(HANGING_INTERVAL, () -> hanging = transactions.look());
    }
  }

  /** What the instance is waiting for, if the broker or the registry holds it up. */
  Optional<String> outage() {
    return TallyTopology.registryWait(topology)
        .or(() -> Optional.ofNullable(topicOutage))
        .or(() -> hanging)
        .or(() -> Optional.ofNullable(serverOutage));
  }

  /** Tells of each outage once, when it begins. */
  void reportOutagesTo(Consumer<String> log) {
    repeat(
        TOPIC_INTERVAL,
        () -> {
          Optional<String> outage = outage();
          // An outage's words may change while it lasts, but a hanging transaction is always news.
          if (reported.isEmpty() || (outage.equals(hanging) && !outage.equals(reported))) {
            outage.ifPresent(log);
          }
          reported = outage;
        });
  }

  /** Fails if a changed topic explains why Streams has given up, as its own error rarely does. */
  void blameTopics() {
    Optional<String> missing;
    try {
      missing = topics.check();
    } catch (KafkaException noAnswer) {
      return;
    }
    if (missing.isPresent()) {
      throw TopicWatch.deleted(missing.get());
    }
  }

  private void checkTopics() {
    topicOutage = outageOf(() -> topics.check().map(name -> "a topic is missing").orElse(null));
  }

  private void checkServers(DeploymentLog log, SchemaIds schemas, Deployment deployment) {
    serverOutage =
        outageOf(
            () -> {
              if (!log.current().orElse(deployment).id().equals(deployment.id())) {
                throw Failure.failed("the deployment has been reset; start this instance again");
              }
              schemas.check(deployment, REGISTRY_PATIENCE);
              return null;
            });
  }

  /** A {@link Failure} is final. Any other error may pass, and is given as the outage. */
  private static @Nullable String outageOf(Supplier<@Nullable String> check) {
    try {
      return check.get();
    } catch (Failure | InterruptException e) {
      throw e;
    } catch (RuntimeException e) {
      return Causes.innermost(e);
    }
  }

  private void repeat(Duration interval, Runnable check) {
    checks.repeat(
        interval,
        interval,
        () -> {
          try {
            check.run();
          } catch (RuntimeException e) {
            if (!checks.isClosed()) {
              stop.accept(e);
            }
          }
        });
  }

  @Override
  public void close() {
    parts.close();
  }
}
