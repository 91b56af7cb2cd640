package io.queuetally.app.server;

import io.queuetally.app.deployment.Deployment;
import io.queuetally.app.deployment.InputPosition;
import io.queuetally.app.kafka.Connection;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The pipeline's lag as the broker knows it, so it is still known when the pipeline is down. */
public final class PipelineLag implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineLag.class);

  private static final int PATIENCE_MILLIS = 20_000;

  private final Admin admin;
  private final Connection connection;

  private volatile Map<String, Long> byTopic = Map.of();

  public PipelineLag(Connection connection) {
    this.connection = connection;
    Map<String, Object> settings = connection.kafkaSettings();
    settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
    settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
    admin = Admin.create(settings);
  }

  /** The last measurement, which is empty if it failed. */
  public Map<String, Long> byTopic() {
    return byTopic;
  }

  public void measure() {
    try {
      // Looked up each time, since a reset begins a new group.
      String group = Deployment.current(connection).orElseThrow().applicationId();
      byTopic = new InputPosition(admin, connection, group).lagByTopic();
    } catch (RuntimeException e) {
      LOG.info("Cannot measure the pipeline's lag", e);
      byTopic = Map.of();
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
