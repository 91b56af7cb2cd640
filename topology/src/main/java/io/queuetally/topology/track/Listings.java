package io.queuetally.topology.track;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventType;
import io.queuetally.schemas.events.Slot;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.rules.Fault;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cluster's slots, submitters, nodes or queues in this task. */
final class Listings {
  private final TrackedCluster cluster;
  private final EventType type;
  private final Map<String, Listing> byKey = new HashMap<>();

  /** Nothing expires before this, so most barriers need no sweep. */
  private long firstExpiry = Ledger.OPEN;

  Listings(TrackedCluster cluster, EventType type) {
    this.cluster = cluster;
    this.type = type;
  }

  Collection<Listing> all() {
    return byKey.values();
  }

  @Nullable Fault apply(Event event, long time, long now) {
    String key = Statement.keyOf(event.body());
    Listing listing = byKey.get(key);
    if (listing != null && listing.outranks(time, event.sequence())) {
      if (time < listing.time) {
        cluster.ledger.late();
      }
      return null;
    }
    Statement statement = Statement.of(event.body(), time, listing, cluster.contributions);
    Fault fault = listing == null ? cluster.tooOld(time) : null;
    fault = fault != null ? fault : cluster.names.refusal(statement.series(), statement.amounts());
    if (fault != null) {
      return fault;
    }
    if (listing == null) {
      listing = new Listing(cluster, type, key);
      byKey.put(listing.key, listing);
    }
    listing.restate(statement, time, event.sequence(), now);
    if (event.body() instanceof Slot slot) {
      cluster.trails.follow(listing, slot);
    }
    cluster.journal.touch(listing);
    watchExpiry(listing);
    return null;
  }

  void sweep(boolean healed, long now) {
    if (healed || firstExpiry <= cluster.settledClock()) {
      firstExpiry = Ledger.OPEN;
      for (Listing listing : byKey.values()) {
        listing.sweep(now);
        watchExpiry(listing);
      }
    }
  }

  void forget(long now) {
    for (Iterator<Listing> all = byKey.values().iterator(); all.hasNext(); ) {
      Listing listing = all.next();
      if (cluster.forgets(listing.until, listing.endedAt, now)) {
        cluster.trails.report(listing);
        cluster.journal.delete(listing);
        all.remove();
      } else {
        listing.keepNames();
      }
    }
  }

  Listing load(In in) {
    Listing listing = Listing.read(cluster, type, in);
    byKey.put(listing.key, listing);
    watchExpiry(listing);
    return listing;
  }

  private void watchExpiry(Listing listing) {
    if (listing.until == Ledger.OPEN) {
      firstExpiry = Math.min(firstExpiry, listing.expiry);
    }
  }
}
