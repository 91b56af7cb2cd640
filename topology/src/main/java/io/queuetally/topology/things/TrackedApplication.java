package io.queuetally.topology.things;

import io.queuetally.schemas.EventType;
import io.queuetally.schemas.QueuePaths;
import io.queuetally.schemas.events.Application;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Contributions;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.rules.ApplicationState;
import io.queuetally.topology.rules.PartitionSet;
import io.queuetally.topology.rules.WaitReason;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Out;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An application with its asks and allocations. For history they are one thing, whose time only
 * moves forward: each change takes back what was booked from {@code newest} on, and books it anew.
 */
final class TrackedApplication extends Keyed {

  final TrackedCluster cluster;
  final Biography biography = new Biography();
  RecordQueue.Lag lag = RecordQueue.Lag.NOTHING;

  /** The event that holds; null until the application itself has been seen. */
  @Nullable ApplicationRank holding;

  /** The strongest event that named a queue. A bare removal names none. */
  @Nullable ApplicationRank placedBy;

  Placement placement;
  @Nullable ContainerGroups groups;
  long first;
  long newest;

  /** Since when its container groups have been booked as they are now. */
  long placedAt;

  /** From when a heartbeat has it count as REMOVED. */
  long healedAt = Ledger.OPEN;

  /** The wall clock when it was first heard of, became known or last ended. */
  long markedAt;

  long submittedAt;
  boolean started;

  /** As its events last gave it, or else when it first ran; 0 if neither has happened. */
  long startedAt;

  long count = 1;

  /**
   * Null until it has held something, or its usage has been reported; and where no history is kept.
   */
  @Nullable UsageLog usage;

  /** Stored in the first format, or while no history was kept, so its charges are unknown. */
  boolean predatesUsageLog;

  /** Stored in the first format, and not yet given a record. */
  boolean ofFirstFormat;

  /** When it was stored, the topic lacked something of it. */
  boolean unwritten;

  /** Its asks and allocations that ended up to this time are forgotten. */
  long forgottenThrough;

  TrackedApplication(TrackedCluster cluster, byte[] id, long time, long now) {
    super(id);
    this.cluster = cluster;
    this.placement = cluster.unknownPlace;
    this.first = time;
    this.newest = time;
    this.markedAt = now;
  }

  boolean isKnown() {
    return holding != null;
  }

  boolean isPlaced() {
    return placedBy != null;
  }

  /** Whether an event has finished it. Unlike healing, that is for good. */
  boolean isFinished() {
    return holding != null && holding.state().finished();
  }

  /** What it adds to the counts of applications now. */
  Amounts counted() {
    return holding == null
        ? Thing.NOTHING
        : Contributions.of(
            lasts() ? holding.state() : ApplicationState.REMOVED, biography.reason, count);
  }

  /** When it ended, if it has. */
  long end() {
    return holding != null && isFinished() ? holding.time() : lasts() ? newest : healedAt;
  }

  /** A container group with this end is forgotten. */
  void forgot(long end) {
    forgottenThrough = Math.max(forgottenThrough, end);
    cluster.journal.touch(this);
  }

  long submitted() {
    return submittedAt != 0 ? submittedAt : first;
  }

  /** The partition that a report of its usage would be charged to, if it had held nothing. */
  String lastPartition() {
    return usage == null ? "" : usage.partition;
  }

  void named(String set, EventType type) {
    String partition = set;
    if (type == EventType.ASK) {
      List<String> members = PartitionSet.members(set);
      partition = members.get(0);
      for (String member : members) {
        if (biography.asks(member, heapIsShort())) {
          changed(RecordQueue.Lag.STATE);
          weigh();
        }
      }
    }
    if (cluster.ledger.keepsSteps() && !partition.equals(lastPartition())) {
      usage().partition = partition;
      cluster.journal.touch(this);
    }
  }

  Placement placement() {
    return placement;
  }

  long newest() {
    return newest;
  }

  @Nullable ContainerGroup group(EventType type, byte[] groupId) {
    return groups == null ? null : groups.find(type, groupId);
  }

  /** Whether its asks and allocations count. */
  boolean lasts() {
    return healedAt == Ledger.OPEN;
  }

  /** Visits the asks and allocations that count now. */
  void forEachCounting(Consumer<ContainerGroup> action) {
    if (groups != null && lasts()) {
      groups.forEach(
          group -> {
            if (group.counts()) {
              action.accept(group);
            }
          });
    }
  }

  /** Moves its time up to an event's, through any heartbeats that lie between. */
  void reach(long time, long now) {
    if (time < newest) {
      cluster.ledger.late();
    } else if (time > newest) {
      heal(time, cluster.healsGroupsBetween(newest, time), now);
      newest = time;
    }
    if (time < first) {
      first = time;
      changed(submittedAt == 0 ? RecordQueue.Lag.DETAILS : RecordQueue.Lag.NOTHING);
    }
  }

  void restate(Application application, ApplicationRank next, long now) {
    cluster.journal.touch(this);
    boolean holds = next.replaces(holding);
    boolean places = application.getQueue() != null && next.replaces(placedBy);
    // A poll sees an end late, so the accounting that is loaded afterwards dates it earlier.
    boolean isBelieved =
        holds
            || (next.state().finished()
                && application.getConsumed() != null
                && (usage == null || !usage.hasReports()));
    if (!isBelieved && !places) {
      return;
    }
    Amounts countedBefore = counted();
    long endBefore = isFinished() ? end() : 0;
    boolean rebooks = !holds || !changesNothing(application, next);
    if (rebooks) {
      bookAll(-1);
    }
    Placement before = placement;
    long healedBefore = healedAt;
    if (places || placedBy == null) {
      place(application, places ? next : null);
    }
    if (holds) {
      hold(application, next, now);
    }
    boolean moved = !placement.isAt(before.queue().name(), before.user().name());
    Map<String, BigDecimal> consumed =
        isBelieved && cluster.ledger.keepsSteps() ? application.getConsumed() : null;
    if (moved || healedAt != healedBefore || consumed != null) {
      placedAt = newest;
    }
    if (moved && before != cluster.unknownPlace && cluster.ledger.keepsSteps()) {
      usage().moved(before, newest);
    }
    if (consumed != null) {
      usage().resume();
    }
    if (isFinished()) {
      dropGroups();
    }
    if (rebooks) {
      bookAll(1);
    }
    if (isBelieved) {
      countStart(application, next.state());
    }
    if (moved
        || healedAt != healedBefore
        || !countedBefore.sameAs(counted())
        || (isFinished() && end() != endBefore)) {
      changed(RecordQueue.Lag.STATE);
    }
    if (consumed != null) {
      long start = startedAt != 0 ? startedAt : submitted();
      // A finish may be dated before its containers' last events, and covers those too.
      usage().correct(this, consumed, start, next.time(), isFinished() ? newest : next.time());
    }
    weigh();
  }

  /** Takes the event's rank, or null if it names no queue. */
  private void place(Application application, @Nullable ApplicationRank rank) {
    String queue = rank != null ? QueuePaths.qualified(application.getQueue()) : QueuePaths.UNKNOWN;
    if (placement == cluster.unknownPlace || !placement.isAt(queue, application.getUser())) {
      placement = Placement.of(cluster, queue, application.getUser());
    }
    placedBy = rank;
  }

  private void hold(Application application, ApplicationRank rank, long now) {
    holding = rank;
    count = application.getCount();
    // With a count of 0 it has ended, and is removed 0 times.
    healedAt =
        isFinished() ? Ledger.OPEN : count == 0 ? newest : Math.max(newest, healEnd(rank, newest));
    markedAt = now;
    if (biography.waits(rank.state(), application, rank.time(), heapIsShort())) {
      changed(RecordQueue.Lag.DETAILS);
    }
  }

  /** Whether an event that holds leaves all that is booked as it is, as most restatements do. */
  private boolean changesNothing(Application application, ApplicationRank next) {
    return holding != null
        && holding.state() == next.state()
        && lasts()
        && count == application.getCount()
        && (!next.state().pending() || biography.reason == WaitReason.of(application.getReason()))
        && application.getQueue() != null
        && placement.isAt(QueuePaths.qualified(application.getQueue()), application.getUser())
        && (usage == null || !usage.isPaused())
        && healEnd(next, newest) == Ledger.OPEN;
  }

  private boolean heapIsShort() {
    return !cluster.footprint.share.hasRoom();
  }

  void changed(RecordQueue.Lag what) {
    cluster.journal.touch(this);
    cluster.records.add(this, what);
  }

  /**
   * Ends whatever a heartbeat has ended, as far as is certain once the application has reached this
   * time.
   */
  void heal(long reached, boolean groupsToo, long now) {
    if (groups != null && groupsToo) {
      groups.heal(reached, placedAt, now);
    }
    if (holding != null && !isFinished()) {
      long end = Math.max(newest, healEnd(holding, reached));
      if (end < healedAt) {
        bookAll(-1);
        healedAt = end;
        markedAt = now;
        bookAll(1);
        changed(RecordQueue.Lag.STATE);
      }
    }
  }

  private long healEnd(ApplicationRank stated, long reached) {
    return cluster.healing(EventType.APPLICATION).endOf(stated.time(), reached);
  }

  /** Forgets what is due, and returns whether the whole application has left the heap. */
  boolean forget(Clocks clocks, Consumer<ContainerGroup> orphans) {
    if (isFinished()) {
      // It is about to leave in any case.
      return false;
    } else if (holding == null && clocks.havePassed(first, markedAt)) {
      forEachCounting(group -> dropOrphan(group, clocks.wall(), orphans));
    }
    if (groups != null) {
      groups.forget(clocks);
    }
    boolean ended = holding == null && (groups == null || groups.isEmpty());
    if (!cluster.forgets(ended ? newest : Math.max(newest, healedAt), markedAt, clocks)) {
      if (holding != null) {
        cluster.healing(EventType.APPLICATION).remembers(holding.time());
      }
      placement.keepNames();
      return false;
    }
    newest = Math.max(newest, end());
    forgottenThrough = newest;
    retire();
    return true;
  }

  /** Moves it from the heap to disk. */
  void retire() {
    cluster.records.write(this);
    cluster.ended.put(this);
    delete();
  }

  /** It comes back from disk. Asks and allocations without an application then get another day. */
  void revive(long time, long now) {
    if (holding == null) {
      first = Math.max(time, newest);
      markedAt = now;
    }
  }

  /** The container group ends like any other, and so is remembered against stragglers. */
  private void dropOrphan(ContainerGroup group, long now, Consumer<ContainerGroup> orphans) {
    newest = Math.max(newest, first + Clocks.MEMORY_MILLIS);
    markedAt = now;
    groups().end(group, newest, now);
    cluster.journal.touch(this);
    orphans.accept(group);
  }

  void delete() {
    dropGroups();
    cluster.delete(this);
  }

  void weigh() {
    cluster.footprint.set(
        this,
        Footprint.of(this, groups != null)
            + biography.heapBytes()
            + (usage == null ? 0 : usage.heapBytes()));
  }

  private void dropGroups() {
    if (groups != null) {
      groups.forEach(cluster::delete);
      groups = null;
    }
  }

  private void countStart(Application application, ApplicationState state) {
    if (application.getSubmittedAt() != null
        && submittedAt != application.getSubmittedAt().toEpochMilli()) {
      submittedAt = application.getSubmittedAt().toEpochMilli();
      changed(RecordQueue.Lag.DETAILS);
    }
    Instant given = application.getStartedAt();
    boolean runs =
        state == ApplicationState.STARTING
            || state == ApplicationState.RUNNING
            || state == ApplicationState.SUSPENDED;
    startedAt = given != null ? given.toEpochMilli() : startedAt;
    if (!started && count > 0 && (runs || (state.finished() && given != null))) {
      started = true;
      startedAt = given != null ? startedAt : newest;
      long waitMillis = Math.max(0, startedAt - submitted());
      placement.countStart(startedAt, waitMillis, count);
      biography.started(startedAt, waitMillis, count, placement);
      changed(RecordQueue.Lag.STATE);
    } else if (started && given != null && !biography.hasStart()) {
      // The first format counted its start, but did not keep it.
      biography.started(startedAt, Math.max(0, startedAt - submitted()), count, placement);
      changed(RecordQueue.Lag.STATE);
    }
  }

  /** Books, or takes back, everything from its newest time on. */
  private void bookAll(int sign) {
    if (holding != null) {
      bookCount(holding.state(), newest, healedAt, sign);
      bookCount(ApplicationState.REMOVED, Math.max(newest, healedAt), Ledger.OPEN, sign);
    }
    if (groups != null) {
      groups.forEachFrom(
          newest, (partition, amounts, until) -> bookUse(partition, amounts, newest, until, sign));
    }
  }

  private void bookCount(ApplicationState state, long from, long until, int sign) {
    placement.bookCount(Contributions.of(state, biography.reason, count), from, until, sign);
  }

  /** Books a container group's amounts for as long as both it and the application last. */
  void bookUse(String partition, Amounts amounts, long from, long until, int sign) {
    long end = Math.min(until, healedAt);
    placement.bookUse(partition, amounts, from, end, sign);
    if (from >= end) {
      return;
    }
    boolean allocates = amounts.has(Figure.ALLOCATED);
    if (allocates || amounts.has(Figure.RESERVED)) {
      cluster.ledger.held(from);
    }
    if (allocates) {
      Amounts held = amounts.of(Figure.ALLOCATED);
      if (cluster.ledger.keepsSteps()) {
        placement.bookUsage(partition, held, from, end, sign);
        usage().add(placement, partition, held, from, end, sign, heapIsShort());
      }
      charge(partition, held, from, end, sign);
      weigh();
    }
  }

  /** Adds a booking to the usage in its record. */
  void charge(String partition, Amounts held, long from, long until, int sign) {
    biography.charges().add(held, from, until, sign);
    changed(
        biography.addPartition(partition, heapIsShort())
            ? RecordQueue.Lag.STATE
            : RecordQueue.Lag.DETAILS);
  }

  UsageLog usage() {
    if (usage == null) {
      usage = new UsageLog();
    }
    return usage;
  }

  ContainerGroups groups() {
    if (groups == null) {
      groups = new ContainerGroups(this);
      weigh();
    }
    return groups;
  }

  @Override
  protected int kind() {
    return TrackEntries.APPLICATION;
  }

  @Override
  protected void write(Out out) {
    StoredApplication.write(this, out.number(cluster.reference()));
  }

  /**
   * A container group carries its application's newest time, so that its events need not log the
   * application too.
   */
  ContainerGroup load(EventType type, In in) {
    ContainerGroup group = groups().load(type, in);
    newest = Math.max(newest, group.from);
    if (predatesUsageLog && type == EventType.ALLOCATION) {
      usage().pause();
      biography.partialUsage |= ofFirstFormat;
    }
    return group;
  }
}
