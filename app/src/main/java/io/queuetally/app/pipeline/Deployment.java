package io.queuetally.app.pipeline;

import io.queuetally.app.settings.Connection;
import io.queuetally.schemas.Topics;
import io.queuetally.topology.history.HistorySettings;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What every instance under one topic prefix must agree on, lest they count differently.
 *
 * @param id new in each epoch
 * @param applicationId the Streams application, and so the consumer group; new in each epoch
 * @param schemas the fingerprint of each schema id that the topics are known to hold
 * @param resetting whether the reset that began this epoch has yet to finish
 */
public record Deployment(
    String id,
    long epoch,
    String applicationId,
    int partitions,
    HistorySettings history,
    Map<Integer, Long> schemas,
    boolean resetting) {

  public Deployment {
    schemas = Map.copyOf(schemas);
  }

  /** The deployment under this connection's prefix, if a pipeline has ever started there. */
  public static Optional<Deployment> current(Connection connection) {
    try (DeploymentLog log = new DeploymentLog(connection)) {
      return log.current();
    }
  }

  /** The topic that keeps these records. */
  public static String topic(Topics topics) {
    return topics.prefix() + "deployment";
  }

  /** Holds the prefix, so that no two deployments can share a group or an internal topic. */
  static String applicationId(Connection connection, long epoch) {
    String chosen = connection.settings().get("application.id");
    return (chosen == null ? "" : chosen + "-")
        + connection.topics().prefix()
        + "pipeline-"
        + epoch;
  }

  Deployment with(HistorySettings changed, Map<Integer, Long> moreSchemas) {
    Map<Integer, Long> all = new TreeMap<>(schemas);
    all.putAll(moreSchemas);
    return new Deployment(id, epoch, applicationId, partitions, changed, all, resetting);
  }

  Deployment afterReset() {
    return new Deployment(id, epoch, applicationId, partitions, history, schemas, false);
  }
}
