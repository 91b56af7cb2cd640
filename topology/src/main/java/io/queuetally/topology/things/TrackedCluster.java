package io.queuetally.topology.things;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventType;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.RejectionCode;
import io.queuetally.schemas.events.Heartbeat;
import io.queuetally.topology.barriers.ClusterUpdate;
import io.queuetally.topology.rules.Fault;
import io.queuetally.topology.rules.Limits;
import io.queuetally.topology.storage.Entry;
import io.queuetally.topology.storage.Format;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Journal;
import io.queuetally.topology.storage.Out;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The things of one cluster that fall to this task. */
final class TrackedCluster extends Entry {

  final String name;
  final Journal journal;
  final Ledger ledger;
  final Footprint footprint;
  final RowsInUse names;
  final SlotTrails trails;
  final RecordQueue records;
  final EndedApplications ended;
  final Applications applications;

  final Placement unknownPlace = Placement.unknown(this);

  private final Map<EventType, StandaloneThings> standalone = new EnumMap<>(EventType.class);
  private final Map<EventType, Healing> healing = new EnumMap<>(EventType.class);

  /** The cluster's clock as far as a barrier has confirmed it. This task's own may be far ahead. */
  private long settledClock;

  private long forgottenThrough;

  /** Applications that ended up to this time may have been counted, and left no trace on disk. */
  long untracedThrough;

  /** The latest end among the applications on disk, and among those whose records have expired. */
  private long retiredThrough;

  private long recordsExpiredThrough;

  /** The same for single inputs, whose things are forgotten ahead of the rest while catching up. */
  private final Map<InputTopic, Long> forgottenByInput = new EnumMap<>(InputTopic.class);

  private final InputClocks inputs = new InputClocks();

  /** A rebuild may bring together things and heartbeats that have not met. */
  private boolean swept;

  TrackedCluster(
      String name,
      Journal journal,
      Ledger ledger,
      Limits limits,
      Footprint footprint,
      SlotTrails trails,
      RecordQueue records,
      EndedApplications ended) {
    this.name = name;
    this.journal = journal;
    this.ledger = ledger;
    this.footprint = footprint;
    this.names = new RowsInUse(limits, footprint);
    this.trails = trails;
    this.records = records;
    this.ended = ended;
    this.applications = new Applications(this);
    for (EventType type : TrackEntries.things()) {
      healing.put(type, new Healing(this, type));
      if (type.topic() != InputTopic.ALLOCATIONS) {
        standalone.put(type, new StandaloneThings(this, type));
      }
    }
  }

  /** Applies a valid event, or returns why it changes nothing. */
  @Nullable Fault apply(Event event, long arrival) {
    long time = event.time().toEpochMilli();
    EventType type = event.type();
    Fault fault =
        switch (type) {
          case SLOT, SUBMITTER, NODE, QUEUE -> standalone(type).apply(event, time, arrival);
          case APPLICATION, ASK, ALLOCATION -> applications.apply(event, time, arrival);
          case HEARTBEAT -> hear((Heartbeat) event.body(), time);
        };
    if (fault == null) {
      ledger.accepted(time, arrival);
      inputs.accepted(type.topic(), time, arrival);
      if (time > settledClock) {
        ledger.update().reached(time);
      }
    }
    return fault;
  }

  private @Nullable Fault hear(Heartbeat heartbeat, long time) {
    List<Healing> concerned =
        heartbeat.getComplete().stream()
            .map(label -> healing(EventType.labelled(label).orElseThrow()))
            .toList();
    for (Healing ofType : concerned) {
      Fault fault = ofType.refusal();
      if (fault != null) {
        return fault;
      }
    }
    concerned.forEach(ofType -> ofType.hear(heartbeat.getSince().toEpochMilli(), time));
    ledger.heartbeat(time);
    return null;
  }

  /** Acts on a barrier's updates: expires and heals. */
  void settle(ClusterUpdate update, long now) {
    settledClock = Math.max(settledClock, update.clock());
    forgottenThrough = Math.max(forgottenThrough, update.forgottenThrough());
    journal.touch(this);
    Set<EventType> healed =
        swept ? EnumSet.noneOf(EventType.class) : EnumSet.allOf(EventType.class);
    swept = true;
    endThings(update, healed, now);
  }

  private void endThings(ClusterUpdate update, Set<EventType> healed, long now) {
    update
        .heartbeats()
        .forEach(
            (type, heartbeats) -> {
              if (healing(type).confirm(heartbeats)) {
                healed.add(type);
              }
            });
    standalone.forEach((type, ofType) -> ofType.sweep(healed.contains(type), now));
    boolean groups = healed.contains(EventType.ASK) || healed.contains(EventType.ALLOCATION);
    if (groups || healed.contains(EventType.APPLICATION)) {
      applications.heal(groups, now);
    }
  }

  /** Forgets what is due, once every input has been read to its end. */
  void forget(long now, Consumer<ContainerGroup> orphans) {
    names.clear();
    forget(new Clocks(settledClock, now, null), orphans);
  }

  /** Forgets what is due among the things of one input, which has been read up to this arrival. */
  void forget(InputTopic input, long arrival, Consumer<ContainerGroup> orphans) {
    long clock = Math.max(settledClock, inputs.read(input));
    inputs.advance(
        input,
        arrival,
        certain -> endThings(certain, EnumSet.noneOf(EventType.class), arrival),
        () -> update(clock));
    forget(new Clocks(clock, arrival, input), orphans);
  }

  private void forget(Clocks clocks, Consumer<ContainerGroup> orphans) {
    standalone.forEach(
        (type, ofType) -> {
          if (clocks.cover(type.topic())) {
            ofType.forget(clocks);
          }
        });
    if (clocks.cover(InputTopic.ALLOCATIONS)) {
      applications.forget(clocks, orphans);
    }
    healing.forEach(
        (type, ofType) -> {
          if (clocks.cover(type.topic())) {
            ofType.forget(clocks);
          }
        });
  }

  void delete() {
    standalone.values().forEach(ofType -> ofType.forEach(journal::delete));
    applications.forEach(records::delete);
    applications.forEach(TrackedApplication::delete);
    ended.drop(name);
    healing.values().forEach(journal::delete);
    journal.delete(this);
    release();
  }

  void delete(Keyed thing) {
    journal.delete(thing);
    footprint.set(thing, 0);
  }

  void retired(long end) {
    retiredThrough = Math.max(retiredThrough, end);
    journal.touch(this);
  }

  void expired(long end) {
    recordsExpiredThrough = Math.max(recordsExpiredThrough, end);
    journal.touch(this);
  }

  /** The applications on disk are gone, except perhaps those that had a record. */
  void lostEnded(boolean recordsRemain) {
    untracedThrough =
        Math.max(untracedThrough, recordsRemain ? recordsExpiredThrough : retiredThrough);
  }

  /** Gives its share of the heap back. */
  void release() {
    names.clear();
    footprint.release();
  }

  /** Takes in the clocks and heartbeats that another task had of this cluster. */
  void merge(TrackedCluster other) {
    settledClock = Math.max(settledClock, other.settledClock);
    forgottenThrough = Math.max(forgottenThrough, other.forgottenThrough);
    untracedThrough = Math.max(untracedThrough, other.untracedThrough);
    retired(other.retiredThrough);
    expired(other.recordsExpiredThrough);
    other.forgottenByInput.forEach((input, end) -> forgottenByInput.merge(input, end, Math::max));
    ledger.seal(other.ledger.sealedThrough());
    healing.forEach((type, ofType) -> ofType.merge(other.healing(type)));
  }

  /** All that it knows, for a barrier to confirm again. */
  ClusterUpdate update(long clock) {
    ClusterUpdate update = new ClusterUpdate(name);
    update.reached(clock);
    healing.forEach((type, ofType) -> update.heartbeats(type).addAll(ofType.known));
    return update;
  }

  long settledClock() {
    return settledClock;
  }

  /** What has expired by this time is certain to have ended. */
  long expiredThrough(EventType type) {
    return Math.max(settledClock, inputs.settled(type.topic()));
  }

  StandaloneThings standalone(EventType type) {
    return requireNonNull(standalone.get(type));
  }

  Healing healing(EventType type) {
    return requireNonNull(healing.get(type));
  }

  boolean healsGroupsBetween(long from, long to) {
    return healing(EventType.ASK).known.anyBetween(from, to)
        || healing(EventType.ALLOCATION).known.anyBetween(from, to);
  }

  /** The fault of an event about an unknown thing that may be a forgotten one, or null. */
  @Nullable Fault tooOld(EventType type, long time) {
    return tooOld(time, forgottenThrough(type.topic()));
  }

  static @Nullable Fault tooOld(long time, long through) {
    return time > through
        ? null
        : new Fault(
            RejectionCode.TOO_OLD,
            "it is about an unknown thing, and things that ended up to "
                + Instant.ofEpochMilli(through)
                + " are forgotten");
  }

  long forgottenThrough(InputTopic input) {
    return Math.max(forgottenThrough, forgottenByInput.getOrDefault(input, 0L));
  }

  /** Whether a thing with this end is forgotten now. If so, that is noted. */
  boolean forgets(long end, long endedAt, Clocks clocks) {
    boolean due = clocks.havePassed(end, endedAt);
    if (due) {
      forgot(end, clocks);
    }
    return due;
  }

  void forgot(long end, Clocks clocks) {
    InputTopic only = clocks.only();
    if (end > (only == null ? forgottenThrough : forgottenThrough(only))) {
      if (only == null) {
        forgottenThrough = end;
      } else {
        forgottenByInput.put(only, end);
      }
      ledger.update().forgot(end);
      journal.touch(this);
    }
  }

  @Override
  protected int kind() {
    return TrackEntries.CLUSTER;
  }

  @Override
  protected void write(Out out) {
    out.text(name).number(settledClock).number(forgottenThrough);
    out.number(untracedThrough)
        .number(retiredThrough)
        .number(recordsExpiredThrough)
        .number(ledger.sealedThrough())
        .number(forgottenByInput.size());
    forgottenByInput.forEach((input, end) -> out.text(input.name()).number(end));
  }

  TrackedCluster restore(In in) {
    settledClock = in.number();
    forgottenThrough = in.number();
    untracedThrough = in.version() == Format.FIRST ? forgottenThrough : in.number();
    if (in.version() > Format.FIRST) {
      retiredThrough = in.number();
      recordsExpiredThrough = in.number();
      ledger.seal(in.number());
      for (int left = in.count(); left > 0; left--) {
        forgottenByInput.put(in.named(InputTopic.class), in.number());
      }
    }
    return this;
  }
}
