package io.queuetally.topology.things;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventType;
import io.queuetally.schemas.QueuePaths;
import io.queuetally.schemas.RejectionCode;
import io.queuetally.schemas.events.Allocation;
import io.queuetally.schemas.events.Application;
import io.queuetally.schemas.events.Ask;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Contributions;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.Measure;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.rules.ApplicationState;
import io.queuetally.topology.rules.EventRules;
import io.queuetally.topology.rules.Fault;
import io.queuetally.topology.rules.PartitionSet;
import io.queuetally.topology.storage.In;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** A cluster's applications in this task: decides whether an event is admitted, and to which. */
final class Applications {
  /** A report with this many new resources always fits, so that a full heap loses no usual one. */
  private static final int USUAL_RESOURCES = 4;

  private static final int RETIRED_FOR_ROOM = 100;

  private final TrackedCluster cluster;
  private final Table<TrackedApplication> byId = new Table<>();

  /** Those that leave the heap at the next tick. Until then their last events need no disk. */
  private final Set<TrackedApplication> finished = new LinkedHashSet<>();

  Applications(TrackedCluster cluster) {
    this.cluster = cluster;
  }

  void forEach(Consumer<TrackedApplication> action) {
    byId.forEach(action);
  }

  /** Visits those on disk that still have a record, or the first this many. */
  void forEachEnded(int most, Consumer<TrackedApplication> action) {
    cluster.ended.forEachOf(
        cluster.name,
        most,
        (id, state) -> {
          if (!has(id)) {
            action.accept(StoredApplication.read(cluster, state));
          }
        });
  }

  boolean has(byte[] id) {
    return byId.find(id) != null;
  }

  @Nullable Fault apply(Event event, long time, long now) {
    if (!finished.isEmpty() && !cluster.footprint.share.hasRoom()) {
      retireFinished(RETIRED_FOR_ROOM);
    }
    SpecificRecord body = event.body();
    byte[] key =
        Keyed.keyOf(
            body instanceof Allocation allocation
                ? allocation.getApplication()
                : body instanceof Ask ask ? ask.getApplication() : ((Application) body).getId());
    TrackedApplication tracked = byId.find(key);
    if (tracked == null) {
      EndedApplication ended = cluster.ended.find(cluster.name, key);
      if (ended != null && ended.isCountedAndExpired()) {
        return ended.cause() == EndedApplication.Cause.FINISHED
                && event.type() != EventType.APPLICATION
            ? null
            : new Fault(
                RejectionCode.TOO_OLD,
                "its application was counted, and the record of that has expired");
      }
      tracked = newOrRevived(key, ended, time, now);
    }
    if (body instanceof Allocation allocation) {
      return group(
          tracked,
          event,
          Keyed.keyOf(allocation.getId()),
          allocation.getPartition(),
          Contributions.of(allocation),
          now);
    } else if (body instanceof Ask ask) {
      // A host or rack row never counts, so it need not be remembered.
      byte[] id = ask.getLocation().equals(EventRules.ALL) ? Keyed.keyOf(ask.getId()) : null;
      return group(tracked, event, id, PartitionSet.of(ask), Contributions.of(ask), now);
    }
    return application(tracked, (Application) body, time, event.sequence(), now);
  }

  /** It is kept only if the event is admitted. */
  private TrackedApplication newOrRevived(
      byte[] key, @Nullable EndedApplication ended, long time, long now) {
    In state = ended == null ? null : ended.state();
    if (state != null) {
      TrackedApplication revived = StoredApplication.read(cluster, state);
      revived.revive(time, now);
      return revived;
    }
    TrackedApplication fresh = new TrackedApplication(cluster, key, time, now);
    fresh.forgottenThrough = ended == null ? 0 : ended.end();
    return fresh;
  }

  private @Nullable Fault application(
      TrackedApplication tracked, Application application, long time, long sequence, long now) {
    ApplicationState state = requireNonNull(ApplicationState.named(application.getState()));
    Fault fault = null;
    if (!tracked.isKnown()) {
      fault = TrackedCluster.tooOld(time, cluster.untracedThrough);
    } else if (!tracked.lasts() && !state.finished()) {
      // The heartbeat that ended it may be forgotten, and would not end it again.
      fault = TrackedCluster.tooOld(time, tracked.forgottenThrough);
    }
    fault = fault != null || tracked.isLogged() ? fault : cluster.footprint.refusalOfNew();
    Amounts count = Contributions.of(state, 1);
    if (fault == null && application.getQueue() != null) {
      fault =
          cluster.names.refusal(
              Series.queue(QueuePaths.qualified(application.getQueue()), EventRules.ALL), count);
    }
    if (fault == null && (application.getQueue() != null || !tracked.isPlaced())) {
      fault = cluster.names.refusal(Series.of(Section.USERS, application.getUser()), count);
    }
    if (fault == null && application.getConsumed() != null) {
      fault = admitResources(tracked, application);
    }
    if (fault == null) {
      admit(tracked, time, now);
      tracked.restate(application, new ApplicationRank(state, time, sequence), now);
      noteIfFinished(tracked);
    }
    return fault;
  }

  /** A report of usage may bring a row, and names of resources, that no allocation has. */
  private @Nullable Fault admitResources(TrackedApplication tracked, Application application) {
    Amounts named = new Amounts();
    application
        .getConsumed()
        .keySet()
        .forEach(name -> named.add(Measure.of(Figure.ALLOCATED, name), 1));
    String queue =
        application.getQueue() == null
            ? tracked.placement().queue().name()
            : QueuePaths.qualified(application.getQueue());
    Fault fault = cluster.names.refusal(Series.queue(queue, tracked.lastPartition()), named);
    if (fault == null && named.size() > tracked.biography.chargedResources() + USUAL_RESOURCES) {
      fault = cluster.footprint.refusalOfGrowth((long) Charges.RESOURCE_BYTES * named.size());
    }
    if (fault == null) {
      cluster.names.keep(named);
    }
    return fault;
  }

  private @Nullable Fault group(
      TrackedApplication tracked,
      Event event,
      byte @Nullable [] id,
      String partition,
      Amounts amounts,
      long now) {
    long time = event.time().toEpochMilli();
    ContainerGroup group = id == null ? null : tracked.group(event.type(), id);
    boolean ignored = tracked.isFinished() || (id == null && tracked.isKnown());
    Fault fault =
        group != null || ignored
            ? null
            : TrackedCluster.tooOld(
                time, Math.max(cluster.untracedThrough, tracked.forgottenThrough));
    boolean holds =
        !tracked.isFinished() && (group == null || !group.outranks(time, event.sequence()));
    if (fault == null && holds && (id != null || !tracked.isLogged())) {
      fault = cluster.footprint.refusal(group, amounts);
    }
    fault =
        fault != null || !holds
            ? fault
            : cluster.names.refusal(tracked.placement().in(partition), amounts);
    if (fault == null) {
      admit(tracked, time, now);
      if (id != null && holds) {
        group =
            group != null
                ? group
                : tracked.groups().add(new ContainerGroup(tracked, event.type(), id));
        tracked.named(partition, event.type());
        tracked.groups().restate(group, partition, amounts, time, event.sequence(), now);
      } else {
        cluster.journal.touch(tracked);
        noteIfFinished(tracked);
      }
    }
    return fault;
  }

  private void noteIfFinished(TrackedApplication tracked) {
    if (tracked.isFinished()) {
      finished.add(tracked);
    }
  }

  /** Moves up to this many of the finished ones to disk, and returns how many. */
  int retireFinished(int most) {
    int retired = 0;
    for (Iterator<TrackedApplication> all = finished.iterator();
        all.hasNext() && retired < most;
        retired++) {
      TrackedApplication tracked = all.next();
      all.remove();
      tracked.retire();
      byId.remove(tracked);
    }
    return retired;
  }

  /** Call it once all entries are loaded. */
  void loaded() {
    byId.forEach(
        tracked -> {
          StoredApplication.loaded(tracked);
          noteIfFinished(tracked);
        });
  }

  private void admit(TrackedApplication tracked, long time, long now) {
    if (!tracked.isLogged()) {
      byId.add(tracked);
      tracked.weigh();
      cluster.journal.touch(tracked);
    }
    tracked.reach(time, now);
  }

  void heal(boolean groupsToo, long now) {
    byId.forEach(tracked -> tracked.heal(Long.MIN_VALUE, groupsToo, now));
  }

  void forget(Clocks clocks, Consumer<ContainerGroup> orphans) {
    byId.removeIf(tracked -> tracked.forget(clocks, orphans));
  }

  TrackedApplication load(In in) {
    TrackedApplication tracked = byId.add(StoredApplication.read(cluster, in));
    tracked.weigh();
    return tracked;
  }
}
