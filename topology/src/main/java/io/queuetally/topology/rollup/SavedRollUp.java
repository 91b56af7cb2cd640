package io.queuetally.topology.rollup;

import static java.util.Objects.requireNonNullElseGet;

import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.topology.batches.Batch;
import io.queuetally.topology.batches.Message;
import io.queuetally.topology.batches.MessageCounts;
import io.queuetally.topology.batches.StageSettings;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Field;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.HeapBudget;
import io.queuetally.topology.figures.Measure;
import io.queuetally.topology.figures.RowRecord;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.history.StepCopier;
import io.queuetally.topology.storage.PagedStore;
import io.queuetally.topology.storage.ResultSink;
import io.queuetally.topology.storage.Segments;
import io.queuetally.topology.storage.SortedStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One saved task of the second stage, on its way to a new epoch. Its steps are changed in place.
 */
public final class SavedRollUp {
  private final RollUp rollUp;
  private final Set<String> dropped;
  final PagedStore steps;
  private final long now;
  boolean stepsWereLost;

  /** Leaves the dropped clusters out. */
  public SavedRollUp(
      StageSettings settings, Segments segments, SortedStore steps, Set<String> dropped, long now) {
    this.dropped = dropped;
    this.now = now;
    rollUp =
        new RollUp(
            settings,
            new HeapBudget(0),
            segments,
            settings.history().finest() == null ? null : steps,
            ResultSink.NONE,
            dropped);
    this.steps = requireNonNullElseGet(rollUp.steps, () -> new PagedStore(steps));
  }

  /** The number of the last message that the task had from each other when it was saved. */
  public static MessageCounts received(Segments segments, int partitions) {
    return new MessageCounts(RollUpEntries.RECEIVED, partitions).restore(segments);
  }

  /** Takes a cluster from its last published revision, for when the task's state is lost. */
  public void recover(ClusterRevision last) {
    if (!dropped.contains(last.getCluster())) {
      rollUp.cluster(last.getCluster()).continueFrom(last);
    }
  }

  /** Takes a row's finished counts likewise. The rest of a row follows from the things. */
  public void recover(String cluster, Section section, RowRecord row) {
    RolledCluster known = rollUp.clusters.get(cluster);
    if (known != null) {
      Amounts finished = new Amounts();
      for (Field field : Figure.fieldsOf(section)) {
        if (Figure.of(field).countsFinishedApplications()) {
          finished.add(Measure.count(Figure.of(field)), row.count(field));
        }
      }
      known.rows.changeOne(row.series(section), finished);
    }
  }

  /** Takes a step from the history topic, for when the store of steps is lost. */
  public void recover(HistoryStep step) {
    stepsWereLost = true;
    StepCopier.recover(step, steps);
  }

  /** Takes in a message that was under way. */
  public void receive(Message message) {
    if (message instanceof Batch batch && !dropped.contains(batch.cluster())) {
      if (rollUp.apply(batch, now) && rollUp.cluster(batch.cluster()).isWhole()) {
        rollUp.publish(now);
      }
    } else if (message instanceof Message.Passed passed) {
      rollUp.passed(passed.task(), passed.barrier());
    } else if (message instanceof Message.Cut cut) {
      rollUp.cut(cut);
    }
  }

  /** A cluster whose history would begin over a day later with only these steps, if any. */
  public Optional<String> clusterThatLoses(Set<Resolution> kept) {
    return rollUp.clusters.values().stream()
        .filter(
            cluster -> {
              Set<Resolution> had = cluster.bounds.horizons.keySet();
              // A step that is added is derived from the finer ones.
              Predicate<Resolution> livesOn =
                  step ->
                      kept.contains(step)
                          || kept.stream()
                              .anyMatch(
                                  added -> !had.contains(added) && added.millis() > step.millis());
              return historyFrom(cluster, livesOn) - historyFrom(cluster, step -> true)
                  > Resolution.DAY.millis();
            })
        .map(cluster -> cluster.name)
        .findFirst();
  }

  private static long historyFrom(RolledCluster cluster, Predicate<Resolution> steps) {
    return cluster.bounds.horizons.entrySet().stream()
        .filter(step -> steps.test(step.getKey()))
        .mapToLong(step -> Math.max(cluster.earliest(), step.getValue()))
        .min()
        .orElse(cluster.asOf());
  }

  /** Whether a task's things of this cluster are to be kept. */
  public boolean keeps(String cluster, int task) {
    return !dropped.contains(cluster) && !rollUp.isVoid(cluster, task);
  }

  /** Writes all that waits to history, and gives each cluster's clock. */
  public Map<String, Long> finish() {
    rollUp.finishHistory(now);
    steps.flush();
    Map<String, Long> clocks = new HashMap<>();
    rollUp.clusters.forEach((name, cluster) -> clocks.put(name, cluster.asOf()));
    return clocks;
  }

  RolledCluster cluster(String name) {
    return rollUp.cluster(name);
  }
}
