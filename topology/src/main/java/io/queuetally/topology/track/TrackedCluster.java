package io.queuetally.topology.track;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventType;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.RejectionCode;
import io.queuetally.schemas.events.Heartbeat;
import io.queuetally.topology.barriers.News;
import io.queuetally.topology.journal.Entry;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Journal;
import io.queuetally.topology.journal.Out;
import io.queuetally.topology.rules.Fault;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The things of one cluster that fall to this task. */
final class TrackedCluster extends Entry {
  /** How long an ended thing is remembered, on both clocks. */
  static final long MEMORY_MILLIS = Duration.ofHours(24).toMillis();

  final String name;
  final Journal journal;
  final Ledger ledger;
  final Names names;
  final SlotTrails trails;
  final Families families;
  final RecentContributions contributions;
  final Placement unknownPlace = Placement.unknown(this);

  private final Map<EventType, Listings> listings = new EnumMap<>(EventType.class);
  private final Map<EventType, Healing> healing = new EnumMap<>(EventType.class);

  /** The cluster's clock as far as a barrier has confirmed it. This task's own may be far ahead. */
  private long settledClock;

  private long forgottenThrough;

  TrackedCluster(
      String name,
      Journal journal,
      Ledger ledger,
      Names names,
      SlotTrails trails,
      RecentContributions contributions) {
    this.contributions = contributions;
    this.name = name;
    this.journal = journal;
    this.ledger = ledger;
    this.names = names;
    this.trails = trails;
    this.families = new Families(this);
    for (EventType type : Kinds.things()) {
      healing.put(type, new Healing(this, type));
      if (type.topic() != InputTopic.ALLOCATIONS) {
        listings.put(type, new Listings(this, type));
      }
    }
  }

  /** Applies a valid event, or returns why it changes nothing. */
  @Nullable Fault apply(Event event, long arrival, long now) {
    long time = event.time().toEpochMilli();
    EventType type = event.type();
    Fault fault =
        switch (type) {
          case SLOT, SUBMITTER, NODE, QUEUE -> listings(type).apply(event, time, now);
          case APPLICATION, ASK, ALLOCATION -> families.apply(event, time, now);
          case HEARTBEAT -> hear((Heartbeat) event.body(), time);
        };
    if (fault == null) {
      ledger.accepted(time, arrival);
      if (time > settledClock) {
        ledger.news().reached(time);
      }
    }
    return fault;
  }

  private @Nullable Fault hear(Heartbeat heartbeat, long time) {
    for (String label : heartbeat.getComplete()) {
      healing(EventType.labelled(label).orElseThrow())
          .hear(heartbeat.getSince().toEpochMilli(), time);
    }
    return null;
  }

  /** Acts on a barrier's news: expires and heals. */
  void settle(News news, long now) {
    settledClock = Math.max(settledClock, news.clock());
    forgottenThrough = Math.max(forgottenThrough, news.forgottenThrough());
    journal.touch(this);
    Set<EventType> healed = EnumSet.noneOf(EventType.class);
    news.heals()
        .forEach(
            (type, heals) -> {
              if (healing(type).confirm(heals)) {
                healed.add(type);
              }
            });
    listings.forEach((type, ofType) -> ofType.sweep(healed.contains(type), now));
    boolean claims = healed.contains(EventType.ASK) || healed.contains(EventType.ALLOCATION);
    if (claims || healed.contains(EventType.APPLICATION)) {
      families.heal(claims, now);
    }
  }

  void forget(long now, Consumer<Claim> orphans) {
    names.clear();
    listings.values().forEach(ofType -> ofType.forget(now));
    families.forget(now, orphans);
    healing.values().forEach(ofType -> ofType.dropThrough(forgottenThrough));
  }

  void delete() {
    listings.values().forEach(ofType -> ofType.forEach(journal::delete));
    families.forEach(Family::delete);
    healing.values().forEach(journal::delete);
    journal.delete(this);
  }

  long settledClock() {
    return settledClock;
  }

  Listings listings(EventType type) {
    return requireNonNull(listings.get(type));
  }

  Healing healing(EventType type) {
    return requireNonNull(healing.get(type));
  }

  boolean healsClaimsBetween(long from, long to) {
    return healing(EventType.ASK).known.anyBetween(from, to)
        || healing(EventType.ALLOCATION).known.anyBetween(from, to);
  }

  /** The fault of an event about an unknown thing that may be a forgotten one, or null. */
  @Nullable Fault tooOld(long time) {
    return time > forgottenThrough
        ? null
        : new Fault(
            RejectionCode.TOO_OLD,
            "it is about an unknown thing, and things that ended up to "
                + Instant.ofEpochMilli(forgottenThrough)
                + " are forgotten");
  }

  /** Whether the memory has run out on both clocks. */
  boolean isDue(long time, long wallTime, long now) {
    return time <= settledClock - MEMORY_MILLIS && wallTime <= now - MEMORY_MILLIS;
  }

  /** Whether a thing with this end is forgotten now. If so, that is noted. */
  boolean forgets(long end, long endedAt, long now) {
    boolean due = isDue(end, endedAt, now);
    if (due) {
      forgot(end);
    }
    return due;
  }

  void forgot(long end) {
    if (end > forgottenThrough) {
      forgottenThrough = end;
      ledger.news().forgot(end);
      journal.touch(this);
    }
  }

  @Override
  protected int kind() {
    return Kinds.CLUSTER;
  }

  @Override
  protected void write(Out out) {
    out.text(name).number(settledClock).number(forgottenThrough);
  }

  TrackedCluster restore(In in) {
    settledClock = in.number();
    forgottenThrough = in.number();
    return this;
  }
}
