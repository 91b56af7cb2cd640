package io.queuetally.topology.rebuild;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.results.ApplicationRecord;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.schemas.results.QueueRow;
import io.queuetally.schemas.results.UserRow;
import io.queuetally.topology.barriers.Coordinator;
import io.queuetally.topology.batches.Message;
import io.queuetally.topology.batches.StageSettings;
import io.queuetally.topology.figures.RowRecord;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.history.HistorySettings;
import io.queuetally.topology.rollup.NewRollUp;
import io.queuetally.topology.rollup.SavedRollUp;
import io.queuetally.topology.things.NewTrackers;
import io.queuetally.topology.things.SavedTracker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import org.apache.avro.specific.SpecificRecord;

/**
 * Carries things, rows and history into a new epoch. Things and steps are streamed, so the heap
 * needs room for the rows alone.
 */
public final class Rebuild {
  private final SavedState saved;
  private final StageSettings before;
  private final Set<String> dropped;
  private final long now;
  private final List<SavedRollUp> rollUps = new ArrayList<>();
  private final List<SavedTracker> trackers = new ArrayList<>();
  private final List<String> corrected = new ArrayList<>();
  private final List<Message.Cut> cuts = new ArrayList<>();
  private boolean thingsAreLost;

  /**
   * @param before the settings under which the state was saved
   * @param dropped clusters to leave out, with their events that are still in the input
   */
  public Rebuild(SavedState saved, StageSettings before, Set<String> dropped, long now) {
    this.saved = saved;
    this.before = before;
    this.dropped = dropped;
    this.now = now;
    for (int task = 0; task < before.partitions(); task++) {
      rollUps.add(new SavedRollUp(before, saved.rows(task), saved.steps(task), dropped, now));
      trackers.add(new SavedTracker(task, before, saved.things(task), saved.ended(task)));
    }
  }

  /** Has a cluster's history before this time left behind. */
  public void cut(String cluster, long before) {
    cuts.add(new Message.Cut(cluster, before));
  }

  /** Says that the first stage's state is gone, so that its input must be read again. */
  public void thingsAreLost() {
    thingsAreLost = true;
  }

  /**
   * Says that the store of ended applications is gone, or was never used.
   *
   * @param recordsRemain whether their records can be {@link #recover recovered}
   */
  public void endedAreLost(boolean recordsRemain) {
    trackers.forEach(tracker -> tracker.lostEnded(recordsRemain));
  }

  /**
   * Takes what a result topic has, in place of a store that is gone. Give each key's last record
   * once, and the clusters before their rows.
   */
  public void recover(SpecificRecord published) {
    if (published instanceof ClusterRevision cluster) {
      rollUpOf(cluster.getCluster()).recover(cluster);
    } else if (published instanceof QueueRow row) {
      rollUpOf(row.getCluster()).recover(row.getCluster(), Section.QUEUES, new RowRecord(row));
    } else if (published instanceof UserRow row) {
      rollUpOf(row.getCluster()).recover(row.getCluster(), Section.USERS, new RowRecord(row));
    } else if (published instanceof HistoryStep step) {
      rollUpOf(step.getCluster()).recover(step);
    } else if (published instanceof ApplicationRecord record && record.getFinishedAt() != null) {
      trackers
          .get(
              ResultKeys.partitionOf(
                  Event.key(record.getCluster(), record.getId()), before.partitions()))
          .recover(record);
    }
  }

  /**
   * Writes the new epoch. Returns whether the state was whole; if not, the new epoch should read
   * the input from its start.
   *
   * @param countedThrough the arrival time up to which the input's rejections have been counted
   * @param rereads whether the input will be read from its start in any case
   */
  public boolean writeTo(
      NewState target, StageSettings after, long countedThrough, boolean rereads) {
    MessagesUnderWay underWay = new MessagesUnderWay(saved, before.partitions());
    deliver(underWay);
    cuts.forEach(cut -> rollUpOf(cut.cluster()).receive(cut));
    Map<String, Long> clocks = new TreeMap<>();
    rollUps.forEach(rollUp -> clocks.putAll(rollUp.finish()));

    NewTrackers things = new NewTrackers(after, target::things, target::ended, target);
    BiPredicate<String, Integer> wanted = (cluster, task) -> rollUpOf(cluster).keeps(cluster, task);
    for (int task = 0; task < trackers.size(); task++) {
      int from = task;
      things.learnFrom(trackers.get(task), cluster -> wanted.test(cluster, from));
    }
    boolean whole = !thingsAreLost && !underWay.firstStageIsBehind();
    if (!whole) {
      clocks.forEach(
          (cluster, clock) -> {
            if (clock != 0) {
              things.seal(cluster, clock);
            }
          });
    }
    things.expect(dropped, whole && !rereads ? 0 : countedThrough, now);
    Coordinator coordinator = new Coordinator(target.coordinator(), after.partitions());
    things
        .updates(cluster -> clocks.getOrDefault(cluster, 0L))
        .forEach(update -> coordinator.hear(0, update));
    coordinator.save();
    things.moveThings(trackers, wanted);

    Map<Integer, NewRollUp> rolled = new HashMap<>();
    Set<String> clusters = new TreeSet<>(clocks.keySet());
    clusters.addAll(things.clustersThatCount());
    for (String cluster : clusters) {
      NewRollUp to =
          rolled.computeIfAbsent(
              ResultKeys.partitionOf(cluster, after.partitions()),
              task ->
                  new NewRollUp(
                      after,
                      target.rows(task),
                      (key, value) -> target.step(task, key, value),
                      target,
                      now));
      if (!to.take(cluster, rollUpOf(cluster), things.recount(cluster))) {
        corrected.add(cluster);
      }
    }
    rolled.values().forEach(NewRollUp::save);
    return whole;
  }

  /** A cluster that has history which none of these steps reaches back to, if any. */
  public Optional<String> clusterThatLoses(HistorySettings after) {
    return rollUps.stream()
        .flatMap(rollUp -> rollUp.clusterThatLoses(after.retention().keySet()).stream())
        .findFirst();
  }

  /** The clusters whose saved rows differed from a recount of their things. */
  public List<String> corrected() {
    return List.copyOf(corrected);
  }

  /** Brings the second stage up to the moment at which the first was saved. */
  private void deliver(MessagesUnderWay underWay) {
    for (int task = 0; task < before.partitions(); task++) {
      SavedRollUp rollUp = rollUps.get(task);
      underWay.forEach(task, envelope -> rollUp.receive(envelope.message()));
    }
    trackers.forEach(
        tracker -> tracker.unsent().forEach(batch -> rollUpOf(batch.cluster()).receive(batch)));
  }

  private SavedRollUp rollUpOf(String cluster) {
    return rollUps.get(taskOf(cluster));
  }

  private int taskOf(String cluster) {
    return ResultKeys.partitionOf(cluster, before.partitions());
  }
}
