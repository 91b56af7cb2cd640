package io.queuetally.topology.rollup;

import io.queuetally.topology.history.HistoryCut;
import io.queuetally.topology.history.HistoryWriter;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Spreads history's writing, pruning and deleting over many short transactions. */
final class HistoryScheduler {
  private static final long PASS_PACE_MILLIS = 15_000;

  /** Steps for one turn: few enough not to delay the current figures. */
  private static final int STEADY_BUDGET = 1000;

  private static final int HURRIED_BUDGET = 60_000;

  private final HistoryWriter writer;
  private final Map<String, HistoryWriter.Pruning> pruning = new HashMap<>();
  private final Map<RolledCluster, HistoryCut> cuts = new HashMap<>();
  private long passesBegunAt;

  HistoryScheduler(HistoryWriter writer) {
    this.writer = writer;
  }

  /** Whether so much waits on the heap that it must be written, whatever that costs. */
  static boolean isSwamped(Collection<RolledCluster> clusters) {
    return clusters.stream().mapToLong(cluster -> cluster.backlog.waitingHeapBytes()).sum()
        > HistoryBacklog.LARGE_BYTES;
  }

  /**
   * Takes one turn.
   *
   * @param dropped clusters whose history is still to be deleted; each is removed once it is gone
   * @param awaited the clusters for which somebody waits
   */
  void advance(
      Collection<RolledCluster> clusters,
      Set<String> dropped,
      Predicate<RolledCluster> awaited,
      long now) {
    boolean swamped = isSwamped(clusters);
    beginPasses(clusters, cluster -> swamped || awaited.test(cluster), now);
    boolean hurried =
        isSwamped(clusters)
            || !dropped.isEmpty()
            || clusters.stream().anyMatch(awaited.or(cluster -> isCatchingUp(cluster, now)));
    int budget = hurried ? HURRIED_BUDGET : STEADY_BUDGET;
    for (Iterator<String> names = dropped.iterator(); names.hasNext() && budget > 0; ) {
      String name = names.next();
      pruning.remove(name);
      cuts.keySet().removeIf(cluster -> cluster.name.equals(name));
      budget -= writer.delete(name, budget);
      if (budget > 0) {
        names.remove();
      }
    }
    for (RolledCluster cluster : clusters) {
      if (cluster.backlog.isPassing() && budget > 0) {
        budget -= cluster.backlog.advance(writer, cluster.revision() + 1, budget);
      } else if (cluster.bounds.cutting && !cluster.backlog.isPassing()) {
        cut(cluster);
      }
    }
    for (RolledCluster cluster : clusters) {
      if (budget > 0 && cluster.historyAsOf() != 0) {
        budget -=
            pruning
                .computeIfAbsent(cluster.name, writer::pruning)
                .advance(cluster.earliest(), cluster.historyAsOf(), cluster.revision(), budget);
      }
    }
  }

  private void cut(RolledCluster cluster) {
    HistoryBounds bounds = cluster.bounds;
    HistoryCut cut = cuts.get(cluster);
    if (cut == null || cut.time() != bounds.cut) {
      cut = new HistoryCut(cluster.name, cluster.steps(), writer, bounds.cut, bounds.horizons);
      cuts.put(cluster, cut);
    }
    if (cut.advance(cluster.revision() + 1, cluster.historyAsOf(), HURRIED_BUDGET)) {
      cuts.remove(cluster);
      cluster.cutFinished();
    }
  }

  private void beginPasses(
      Collection<RolledCluster> clusters, Predicate<RolledCluster> urgent, long now) {
    // A round waits for the last one, so that no cluster is starved by those before it.
    boolean round =
        Math.abs(now - passesBegunAt) >= PASS_PACE_MILLIS
            && clusters.stream().noneMatch(one -> one.backlog.isPassing());
    for (RolledCluster cluster : clusters) {
      HistoryBacklog backlog = cluster.backlog;
      if (backlog.isPassing()
          || cluster.bounds.cutting
          || !cluster.isWhole()
          || !cluster.historyLags()) {
        continue;
      }
      long reached = cluster.lagging.reached(now);
      if (urgent.test(cluster)) {
        backlog.beginPass(cluster.asOf(), Long.MAX_VALUE);
      } else if (backlog.fillsPass(reached)) {
        backlog.beginPass(cluster.asOf(), reached);
        cluster.lagging.beginWaitAgain();
      } else if (round && !cluster.lagging.holdUp(backlog.holdsBackfill(), now)) {
        backlog.beginPass(cluster.asOf(), Long.MAX_VALUE);
      }
      passesBegunAt = round && backlog.isPassing() ? now : passesBegunAt;
    }
  }

  /**
   * A pass is not hurried for its size alone, as that would delay the figures of a busy cluster.
   */
  private static boolean isCatchingUp(RolledCluster cluster, long now) {
    return cluster.backlog.isPassing()
        && (cluster.lagging.anyIsFarBehind(now) || cluster.backlog.fillsPass(Long.MAX_VALUE));
  }
}
