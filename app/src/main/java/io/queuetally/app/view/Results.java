package io.queuetally.app.view;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A snapshot of the result topics that never changes.
 *
 * @param clusters those that have accepted an event, by code point
 * @param rejectedByCluster rejected events, also of clusters that have accepted none; those that
 *     name no usable cluster are under the empty name
 */
public record Results(List<ClusterView> clusters, Map<String, Long> rejectedByCluster) {
  public static final Results NONE = new Results(List.of(), Map.of());

  public long rejected() {
    return rejectedByCluster.values().stream().mapToLong(Long::longValue).sum();
  }

  public Optional<ClusterView> cluster(String name) {
    return clusters.stream().filter(cluster -> cluster.name().equals(name)).findFirst();
  }

  /** One cluster with its own rejections. */
  public Results only(String name) {
    return new Results(
        cluster(name).stream().toList(), Map.of(name, rejectedByCluster.getOrDefault(name, 0L)));
  }
}
