package io.queuetally.systemtests.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.schemas.ResultKeys;
import java.util.Map;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.common.Cluster;

/** Places some clusters' events as another client library might, so that they must be rerouted. */
public final class ForeignPartitioner implements Partitioner {
  static boolean misplaces(String clusterOrKey) {
    return clusterOrKey.startsWith("west");
  }

  @Override
  public int partition(
      String topic, Object key, byte[] keyBytes, Object value, byte[] valueBytes, Cluster kafka) {
    String text = new String(keyBytes, UTF_8);
    int partitions = kafka.partitionCountForTopic(topic);
    return misplaces(text)
        ? Math.floorMod(text.hashCode(), partitions)
        : ResultKeys.partitionOf(text, partitions);
  }

  @Override
  public void configure(Map<String, ?> settings) {}

  @Override
  public void close() {}
}
