package io.queuetally.app.server;

import io.javalin.http.ServiceUnavailableResponse;
import io.queuetally.app.deployment.PipelineHealth;
import io.queuetally.app.kafka.Connection;
import io.queuetally.results.BackgroundTasks;
import io.queuetally.results.LiveView;
import io.queuetally.results.ReadRounds;
import io.queuetally.results.RecentRejections;
import io.queuetally.results.Results;
import io.queuetally.results.database.DatabasePlace;
import io.queuetally.results.database.ResultDatabase;
import io.queuetally.results.explain.Explainer;
import io.queuetally.results.history.UsageCounters;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Everything that the server shows, refreshed in the background so that no request reads Kafka
 * itself.
 */
final class ServedData implements AutoCloseable {
  final HostProcess host;
  final Path scratch;
  final LiveView view;
  final RecentRejections rejections;
  final DatabaseApi databaseApi;
  final Explainer explainer;

  private final Clock clock;
  private final ResultDatabase database;
  private final PipelineLag lag;
  private final JmxBeans beans;
  private final BackgroundTasks chores = new BackgroundTasks("queuetally-refresh", 4);
  private final ReadRounds rejectionRounds = new ReadRounds(ReadRounds.USUAL_STALL);
  private volatile boolean rejectionsTried;

  ServedData(Connection connection, HostProcess host, DatabasePlace place, Clock clock) {
    this.host = host;
    scratch = place.folder();
    this.clock = clock;
    database =
        ResultDatabase.follow(
            connection.kafkaSettings(), connection.topics(), place, UsageCounters::update);
    databaseApi = new DatabaseApi(database, clock);
    view = new LiveView(connection.kafkaSettings(), connection.topics(), clock);
    rejections = new RecentRejections(connection.kafkaSettings(), connection.topics());
    explainer = new Explainer(connection.kafkaSettings(), connection.topics());
    lag = new PipelineLag(connection);
    beans = new JmxBeans(ManagementFactory.getPlatformMBeanServer(), this::resultsSoFar, clock);
    view.start();
    chores.repeat(Duration.ZERO, Duration.ofSeconds(1), beans::refresh);
    chores.run(this::followRejections);
    chores.repeat(Duration.ZERO, Duration.ofSeconds(1), rejections::readSkipped);
    chores.repeat(Duration.ZERO, Duration.ofSeconds(15), lag::measure);
  }

  Instant now() {
    return clock.instant();
  }

  /** Waits briefly for the rejections that were committed before this call. */
  void catchUpWithRejections() throws InterruptedException {
    if (rejections.isLoaded()) {
      rejectionRounds.awaitNext(ReadRounds.USUAL_STALL);
    }
  }

  /** The newest snapshot. A request takes it once, and answers from it alone. */
  Results results() {
    return view.reading()
        .orElseThrow(() -> new ServiceUnavailableResponse("still reading the result topics"))
        .results();
  }

  /** The newest snapshot, which is empty until the view has caught up. */
  Results resultsSoFar() {
    return view.reading().map(LiveView.Reading::results).orElse(Results.NONE);
  }

  boolean isFollowing() {
    return view.reading().filter(reading -> reading.isCurrent(now())).isPresent();
  }

  boolean hasHistory() {
    return database.isLoaded();
  }

  /** Whether anything is still being read for the first time. */
  boolean isLoading() {
    return !isFollowing() || database.isLoading() || !rejectionsTried;
  }

  ProcessHealth health() {
    return new ProcessHealth(
        isFollowing(),
        host.pipeline().map(PipelineHealth::ready),
        lag.byTopic(),
        host.collectors().get());
  }

  @Override
  public void close() {
    chores.close();
    try (database;
        view;
        rejections;
        explainer;
        lag) {
      beans.close();
    }
  }

  private void followRejections() {
    try {
      while (!chores.isClosed()) {
        rejectionRounds.run(rejections::refresh);
        rejectionsTried = true;
        rejectionRounds.pause(Duration.ofSeconds(rejections.isLoaded() ? 5 : 1));
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }
}
