package io.queuetally.topology.track;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventType;
import io.queuetally.schemas.QueuePaths;
import io.queuetally.schemas.events.Node;
import io.queuetally.schemas.events.Queue;
import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.events.Submitter;
import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Section;
import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Out;
import org.jspecify.annotations.Nullable;

/** A slot, submitter, node or queue: a thing that stands alone, and counts in one series. */
final class Listing extends Thing {
  /**
   * What one event says.
   *
   * @param key identifies the thing among those of its type
   * @param expiry when it ends unless it is stated again; for a removal, its own time
   */
  record Statement(String key, Series series, Amounts amounts, long expiry) {
    static Statement of(Event event, long time) {
      if (event.body() instanceof Slot slot) {
        Series group = Series.of(Section.GROUPS, slot.getArch() + "/" + slot.getOpSys());
        long expiry = slot.getRemoved() ? time : time + 1000 * slot.getLifetimeSeconds();
        return new Statement(slot.getName(), group, Contributions.of(slot), expiry);
      } else if (event.body() instanceof Submitter submitter) {
        Series series = new Series(Section.SCHEDDS, submitter.getName(), submitter.getSchedd());
        long expiry = submitter.getRemoved() ? time : time + 1000 * submitter.getLifetimeSeconds();
        return new Statement(
            pair(submitter.getName(), submitter.getSchedd()),
            series,
            Contributions.of(submitter),
            expiry);
      } else if (event.body() instanceof Node node) {
        Series partition = Series.of(Section.PARTITIONS, node.getPartition());
        return new Statement(
            node.getId(),
            partition,
            Contributions.of(node),
            node.getRemoved() ? time : Ledger.OPEN);
      }
      Queue queue = (Queue) event.body();
      Series limits =
          new Series(Section.LIMITS, QueuePaths.qualified(queue.getPath()), queue.getPartition());
      return new Statement(
          pair(limits.name(), limits.partition()),
          limits,
          Contributions.of(queue),
          queue.getRemoved() ? time : Ledger.OPEN);
    }

    private static String pair(String first, String second) {
      return first.length() + ":" + first + second;
    }
  }

  private static final Series NOWHERE = Series.of(Section.SOURCE, "");

  final TrackedCluster cluster;
  Series series = NOWHERE;
  long expiry;
  @Nullable SlotTrail trail;

  Listing(TrackedCluster cluster, EventType type, String key) {
    super(type, key);
    this.cluster = cluster;
  }

  /** Replaces its state with that of an event that holds. The caller logs it. */
  void restate(Statement next, long nextTime, long nextSequence, long now) {
    Healing healing = cluster.healing(type);
    // It may have lapsed before this event, without a sweep having seen that.
    long lapsed = Math.min(nextTime, Math.min(expiry, healing.known.endOf(time)));
    long nextEnd = certainEnd(nextTime, next.expiry(), healing);
    boolean unchanged =
        lapsed == nextTime
            && until == nextEnd
            && amounts.sameAs(next.amounts())
            && series.equals(next.series());
    if (!unchanged) {
      cluster.ledger.book(series, amounts, lapsed, until, -1);
      amounts = next.amounts().isEmpty() ? NOTHING : next.amounts();
      series = amounts.isEmpty() ? NOWHERE : next.series();
      keepNames();
      cluster.ledger.book(series, amounts, nextTime, nextEnd, 1);
    }
    if (trail != null && lapsed < nextTime) {
      trail.endAt(lapsed);
    }
    time = nextTime;
    sequence = nextSequence;
    expiry = next.expiry();
    setEnd(nextEnd, now);
  }

  /** Ends it if its expiry or a heartbeat has been confirmed. */
  void sweep(long now) {
    long end = certainEnd(time, expiry, cluster.healing(type));
    if (end < until) {
      cluster.ledger.book(series, amounts, end, until, -1);
      setEnd(end, now);
      if (trail != null) {
        trail.endAt(end);
      }
      cluster.journal.touch(this);
    }
  }

  private long certainEnd(long stated, long expires, Healing healing) {
    long expired = expires == stated || expires <= cluster.settledClock() ? expires : Ledger.OPEN;
    return Math.min(expired, healing.confirmed.endOf(stated));
  }

  void keepNames() {
    if (!amounts.isEmpty()) {
      series = cluster.names.keep(series);
      amounts = cluster.names.keep(amounts);
    }
  }

  @Override
  protected void write(Out out) {
    writeHolding(out.number(cluster.reference()).text(key));
    series.write(out);
    out.number(expiry == Ledger.OPEN ? -1 : expiry - time).flag(trail != null);
    if (trail != null) {
      trail.write(out);
    }
  }

  static Listing read(TrackedCluster cluster, EventType type, In in) {
    Listing listing = new Listing(cluster, type, in.text());
    listing.readHolding(in);
    listing.series = Series.read(in);
    long lifetime = in.number();
    listing.expiry = lifetime < 0 ? Ledger.OPEN : listing.time + lifetime;
    listing.trail = in.flag() ? SlotTrail.read(listing, in) : null;
    listing.keepNames();
    return listing;
  }
}
