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

  /** What to tell someone who asked for a cluster that is not here. */
  public String noSuchCluster(String name) {
    return "there is no cluster '" + name + "'; " + choices();
  }

  /** Some of the clusters' names, for a message. */
  public String choices() {
    List<String> names = clusters.stream().map(ClusterView::name).limit(10).toList();
    String more = names.size() < clusters.size() ? " and more" : "";
    return names.isEmpty()
        ? "no event has been accepted yet"
        : "the clusters are " + String.join(", ", names) + more;
  }

  /** One cluster with its own rejections. */
  public Results only(String name) {
    return new Results(
        cluster(name).stream().toList(), Map.of(name, rejectedByCluster.getOrDefault(name, 0L)));
  }
}
