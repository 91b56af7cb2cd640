package io.queuetally.topology.track;

import io.queuetally.schemas.EventType;
import io.queuetally.topology.barriers.Heals;
import io.queuetally.topology.journal.Entry;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Out;

/**
 * What complete heartbeats say about one type of thing. A heartbeat is <em>known</em> as soon as
 * the task reads it, and <em>confirmed</em> by a barrier. Until then a restatement may still be on
 * its way, so it only ends a thing that has itself moved past the heartbeat's time.
 */
final class Healing extends Entry {
  final Heals known = new Heals();
  final Heals confirmed = new Heals();

  private final TrackedCluster cluster;
  private final EventType type;

  Healing(TrackedCluster cluster, EventType type) {
    this.cluster = cluster;
    this.type = type;
  }

  /** When a thing stated at one time ends, given that it has itself reached another. */
  long endOf(long stated, long reached) {
    long end = known.endOf(stated);
    return end < reached || end == Heals.NEVER ? end : confirmed.endOf(stated);
  }

  void hear(long since, long time) {
    if (known.add(since, time)) {
      cluster.ledger.news().heals(type).add(since, time);
      cluster.journal.touch(this);
    }
  }

  /** Returns whether this confirms anything new. */
  boolean confirm(Heals heals) {
    known.addAll(heals);
    cluster.journal.touch(this);
    return confirmed.addAll(heals);
  }

  void dropThrough(long time) {
    boolean dropped = confirmed.dropThrough(time);
    if (known.dropThrough(time) || dropped) {
      cluster.journal.touch(this);
    }
  }

  @Override
  protected int kind() {
    return Kinds.HEALING;
  }

  @Override
  protected void write(Out out) {
    known.write(out.number(cluster.reference()).number(Kinds.of(type)));
    confirmed.write(out);
  }

  static Healing read(TrackedCluster cluster, In in) {
    Healing healing = cluster.healing(Kinds.thing(in.small()));
    healing.known.addAll(Heals.read(in));
    healing.confirmed.addAll(Heals.read(in));
    return healing;
  }
}
