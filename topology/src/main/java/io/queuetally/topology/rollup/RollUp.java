package io.queuetally.topology.rollup;

import io.queuetally.topology.barriers.Barrier;
import io.queuetally.topology.barriers.BarrierAlignment;
import io.queuetally.topology.barriers.Coordinator;
import io.queuetally.topology.batches.Batch;
import io.queuetally.topology.batches.Envelope;
import io.queuetally.topology.batches.Message;
import io.queuetally.topology.batches.MessageCounts;
import io.queuetally.topology.batches.StageSettings;
import io.queuetally.topology.figures.HeapBudget;
import io.queuetally.topology.history.HistoryWriter;
import io.queuetally.topology.storage.Entry;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Journal;
import io.queuetally.topology.storage.Out;
import io.queuetally.topology.storage.PagedStore;
import io.queuetally.topology.storage.ResultSink;
import io.queuetally.topology.storage.Segments;
import io.queuetally.topology.storage.SortedStore;
import io.queuetally.topology.storage.UnreadableStateException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The second stage of one task: the clusters that fall to it, and the requests that wait for them.
 */
public final class RollUp extends Entry {
  private static final long PRUNE_PACE_MILLIS = Duration.ofMinutes(5).toMillis();

  private final StageSettings settings;
  private final ResultSink results;
  final Journal journal;
  private final HeapBudget budget;
  private final BarrierAlignment passed;
  private final MessageCounts received;
  final @Nullable PagedStore steps;
  private final @Nullable HistoryScheduler history;
  final Map<String, RolledCluster> clusters = new LinkedHashMap<>();

  /** Each waiting request, with the barrier that carries it. */
  private final Map<String, Long> waiters = new LinkedHashMap<>();

  /** For a request whose barrier has passed, the history pass that each cluster must finish. */
  private final Map<String, Map<RolledCluster, Long>> neededPasses = new HashMap<>();

  /** Each cluster being dropped, with the barrier before which a task's batches for it are void. */
  private final Map<String, Long> dropping = new HashMap<>();

  private final Set<String> historyToDelete = new LinkedHashSet<>();

  /** A cluster that comes back after a drop must not repeat a revision. */
  private long revisionFloor;

  private long prunedAt;

  /** The step store is needed if, and only if, history is kept. */
  public RollUp(
      StageSettings settings,
      HeapBudget budget,
      Segments segments,
      @Nullable SortedStore steps,
      ResultSink results) {
    this(settings, budget, segments, steps, results, Set.of());
  }

  /** Does not load these clusters, which may be too large to. */
  RollUp(
      StageSettings settings,
      HeapBudget budget,
      Segments segments,
      @Nullable SortedStore steps,
      ResultSink results,
      Set<String> leftOut) {
    this.settings = settings;
    this.budget = budget;
    this.received = new MessageCounts(RollUpEntries.RECEIVED, settings.partitions());
    this.results = results;
    this.journal = new Journal(segments);
    this.passed = new BarrierAlignment(settings.partitions());
    this.steps = steps == null ? null : new PagedStore(steps);
    this.history =
        this.steps == null
            ? null
            : new HistoryScheduler(
                new HistoryWriter(settings.history(), settings.epoch(), this.steps, results));
    journal.load((kind, in, referenced) -> load(kind, in, referenced, leftOut));
    clusters.values().forEach(RolledCluster::loaded);
  }

  /**
   * Takes in a message from the first stage, and passes on what concerns the coordinator. Returns
   * whether to publish before more is read.
   */
  public boolean receive(Envelope envelope, Coordinator coordinator, long now) {
    if (envelope.number() > 0) {
      received.set(envelope.task(), envelope.number());
      journal.touch(received);
    }
    Message message = envelope.message();
    if (message instanceof Batch batch) {
      return apply(batch, now);
    } else if (message instanceof Message.Passed one) {
      coordinator.passed(one.task(), one.barrier().number());
      return passed(one.task(), one.barrier());
    } else if (message instanceof Message.Update reported) {
      coordinator.hear(reported.task(), reported.update());
    } else if (message instanceof Message.Awaited awaited) {
      coordinator.await(awaited.request(), awaited.clusterToDrop());
    } else if (message instanceof Message.Cut cut) {
      cut(cut);
    }
    return false;
  }

  /** Returns whether history has fallen so far behind that it cannot wait. */
  boolean apply(Batch batch, long now) {
    if (isVoid(batch.cluster(), batch.task())) {
      return false;
    }
    RolledCluster cluster = cluster(batch.cluster());
    cluster.apply(batch, now);
    return HistoryScheduler.isSwamped(List.of(cluster));
  }

  /** Whether the cluster is being dropped, and this task has yet to hear of it. */
  boolean isVoid(String cluster, int task) {
    Long dropBarrier = dropping.get(cluster);
    return dropBarrier != null && !passed.hasPassed(task, dropBarrier);
  }

  void cut(Message.Cut cut) {
    RolledCluster cluster = clusters.get(cut.cluster());
    if (cluster != null) {
      cluster.cutBefore(cut.before());
    }
  }

  RolledCluster cluster(String name) {
    return clusters.computeIfAbsent(
        name, absent -> new RolledCluster(name, revisionFloor, journal, budget, steps, settings));
  }

  /** Writes all that waits to history, however long that takes. */
  void finishHistory(long now) {
    clusters.values().forEach(RolledCluster::takeAsWhole);
    while (history != null
        && (!historyToDelete.isEmpty()
            || clusters.values().stream()
                .anyMatch(
                    one -> one.backlog.isPassing() || one.historyLags() || one.bounds.cutting))) {
      history.advance(clusters.values(), historyToDelete, cluster -> true, now);
    }
  }

  /** Gives its share of the heap back, for a task that moves to another instance. */
  public void close() {
    clusters.values().forEach(cluster -> cluster.rows.release());
    clusters.clear();
  }

  /** Returns whether a request can now be worked on. */
  boolean passed(int task, Barrier barrier) {
    if (!barrier.concernsResults()) {
      return false;
    }
    journal.touch(this);
    if (!passed.anyHasPassed(barrier.number())) {
      barrier.waiters().forEach(request -> waiters.put(request, barrier.number()));
      barrier.drops().forEach(name -> drop(name, barrier.number()));
    }
    passed.arrive(task, barrier.number());
    dropping.values().removeIf(passed::allHavePassed);
    return waiters.values().stream().anyMatch(passed::allHavePassed);
  }

  /**
   * Writes some history, publishes what has changed, and answers the requests that this completes.
   */
  public void publish(long now) {
    waiters.forEach(
        (request, barrier) -> {
          if (passed.allHavePassed(barrier)) {
            neededPasses.computeIfAbsent(request, absent -> passesNeededNow());
          }
        });
    if (history != null) {
      int toDelete = historyToDelete.size();
      history.advance(clusters.values(), historyToDelete, this::isAwaited, now);
      if (historyToDelete.size() != toDelete) {
        journal.touch(this);
      }
    }
    boolean prune = Math.abs(now - prunedAt) >= PRUNE_PACE_MILLIS;
    prunedAt = prune ? now : prunedAt;
    clusters.values().forEach(cluster -> cluster.publish(results, prune, now));
    neededPasses.entrySet().removeIf(needs -> answer(needs.getKey(), needs.getValue()));
  }

  public void save() {
    if (steps != null) {
      steps.flush();
    }
    journal.save();
  }

  private Map<RolledCluster, Long> passesNeededNow() {
    Map<RolledCluster, Long> passes = new HashMap<>();
    for (RolledCluster cluster : clusters.values()) {
      passes.put(
          cluster,
          cluster.backlog.passNumber() + (history != null && cluster.historyLags() ? 1 : 0));
    }
    return passes;
  }

  private boolean isAwaited(RolledCluster cluster) {
    return neededPasses.values().stream()
        .anyMatch(passes -> !hasWritten(cluster, passes.getOrDefault(cluster, 0L)));
  }

  private static boolean hasWritten(RolledCluster cluster, long pass) {
    HistoryBacklog backlog = cluster.backlog;
    return backlog.coveredPass() >= pass || (!backlog.isPassing() && !cluster.historyLags());
  }

  private boolean answer(String request, Map<RolledCluster, Long> passes) {
    passes
        .entrySet()
        .removeIf(pass -> pass.getKey().isWhole() && hasWritten(pass.getKey(), pass.getValue()));
    if (!passes.isEmpty()
        || !historyToDelete.isEmpty()
        || clusters.values().stream().anyMatch(cluster -> cluster.bounds.cutting)) {
      return false;
    }
    results.answer(request);
    waiters.remove(request);
    journal.touch(this);
    return true;
  }

  private void drop(String name, long barrier) {
    dropping.put(name, barrier);
    RolledCluster cluster = clusters.remove(name);
    if (cluster != null) {
      cluster.delete(results);
      revisionFloor = Math.max(revisionFloor, cluster.revision());
      neededPasses.values().forEach(passes -> passes.remove(cluster));
      if (history != null) {
        historyToDelete.add(name);
      }
    }
  }

  private @Nullable Entry load(
      int kind, In in, IntFunction<@Nullable Entry> referenced, Set<String> leftOut) {
    return switch (kind) {
      case RollUpEntries.ROLL_UP -> restore(in);
      case RollUpEntries.RECEIVED -> received.restore(in);
      case RollUpEntries.CLUSTER -> {
        if (leftOut.contains(in.fork().text())) {
          yield null;
        }
        RolledCluster cluster = RolledCluster.read(in, journal, budget, steps, settings);
        clusters.put(cluster.name, cluster);
        yield cluster;
      }
      case RollUpEntries.ROW,
          RollUpEntries.SILENCE,
          RollUpEntries.HISTORY_PASS,
          RollUpEntries.HISTORY_CHANGES -> {
        Entry owner = referenced.apply(in.small());
        if (owner == null && !leftOut.isEmpty()) {
          yield null;
        }
        yield as(RolledCluster.class, owner).load(kind, in);
      }
      default -> throw UnreadableStateException.unknown("kind of entry", kind);
    };
  }

  @Override
  protected int kind() {
    return RollUpEntries.ROLL_UP;
  }

  @Override
  protected void write(Out out) {
    passed.write(out);
    out.number(revisionFloor).texts(historyToDelete);
    for (Map<String, Long> barriers : List.of(waiters, dropping)) {
      out.number(barriers.size());
      barriers.forEach((name, barrier) -> out.text(name).number(barrier));
    }
  }

  private Entry restore(In in) {
    passed.restore(in);
    revisionFloor = in.number();
    historyToDelete.addAll(in.texts());
    for (Map<String, Long> barriers : List.of(waiters, dropping)) {
      for (int left = in.count(); left > 0; left--) {
        barriers.put(in.text(), in.number());
      }
    }
    return this;
  }
}
