package io.queuetally.app.server;

import io.queuetally.app.deployment.DeploymentLog;
import io.queuetally.app.deployment.InputPosition;
import io.queuetally.app.kafka.Connection;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The pipeline's lag as the broker knows it, so it is still known when the pipeline is down. */
public final class PipelineLag implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineLag.class);

  private static final int PATIENCE_MILLIS = 20_000;

  private final Admin admin;
  private final Connection connection;

  private @Nullable DeploymentLog log;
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

  public synchronized void measure() {
    try {
      // Looked up each time, since a reset begins a new group.
      log = log != null ? log : new DeploymentLog(connection);
      String group = log.current().orElseThrow().applicationId();
      byTopic = new InputPosition(admin, connection, group).lagByTopic();
    } catch (RuntimeException e) {
      LOG.info("Cannot measure the pipeline's lag", e);
      byTopic = Map.of();
      closeLog();
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    closeLog();
  }

  private synchronized void closeLog() {
    Utils.closeQuietly(log, "the deployment's topic");
    log = null;
  }
}
