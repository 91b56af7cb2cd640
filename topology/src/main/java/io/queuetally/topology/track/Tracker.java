package io.queuetally.topology.track;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventType;
import io.queuetally.schemas.RejectionCode;
import io.queuetally.schemas.results.SlotStep;
import io.queuetally.topology.TallySettings;
import io.queuetally.topology.barriers.Barrier;
import io.queuetally.topology.barriers.Gate;
import io.queuetally.topology.batches.Message;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.journal.Entry;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Journal;
import io.queuetally.topology.journal.Out;
import io.queuetally.topology.journal.Segments;
import io.queuetally.topology.parts.Parts;
import io.queuetally.topology.parts.PartsQuery;
import io.queuetally.topology.rules.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The first stage of one task: every thing that falls to it, in all clusters. */
public final class Tracker extends Entry {
  private static final long FORGET_PACE_MILLIS = Duration.ofMinutes(5).toMillis();
  private static final int SLOT_STEPS_PER_FLUSH = 5000;

  /** Where a tracker's results go. */
  public interface Output {
    void send(Message message);

    void slotStep(SlotStep step);

    /** An ask or allocation that was dropped, and is already counted as rejected. */
    void dropped(String cluster, Fault fault, String origin);
  }

  private final int task;
  private final TallySettings settings;
  private final Output output;
  private final Journal journal;
  private final Gate drained;
  private final RecentContributions contributions = new RecentContributions();
  private final Map<String, TrackedCluster> clusters = new HashMap<>();

  /** Rejections under names that no accepted event has used. */
  private final Map<String, Ledger> strangers = new HashMap<>();

  /** Messages that a commit caught before they could be sent. */
  private final List<Unsent> unsent = new ArrayList<>();

  private long forgotAt;

  public Tracker(int task, TallySettings settings, Segments segments, Output output) {
    this.task = task;
    this.settings = settings;
    this.output = output;
    this.journal = new Journal(segments);
    this.drained = new Gate(settings.partitions());
    journal.load(this::load);
    unsent.sort(Comparator.comparingInt(message -> message.place));
  }

  /** Applies a valid event, or returns why it changes nothing. */
  public @Nullable Fault apply(Event event, long arrival, long now) {
    TrackedCluster cluster = clusters.get(event.cluster());
    if (cluster == null) {
      if (clusters.size() >= settings.limits().clusters()) {
        return new Fault(
            RejectionCode.OVER_LIMIT,
            "there are already " + settings.limits().clusters() + " clusters");
      }
      cluster = cluster(event.cluster());
    }
    return cluster.apply(event, arrival, now);
  }

  /** Counts a rejection under a cluster's name, or under the empty one. */
  public void countRejection(String name) {
    TrackedCluster cluster = clusters.get(name);
    if (cluster != null) {
      cluster.ledger.rejected();
      return;
    }
    boolean fits = strangers.containsKey(name) || strangers.size() < settings.limits().clusters();
    stranger(fits ? name : "").rejected();
    journal.touch(this);
  }

  /** Another task has rerouted all that it read before the barrier. */
  public void drained(int source, Barrier barrier, long now) {
    journal.touch(this);
    if (!drained.arrive(source, barrier.number())) {
      return;
    }
    barrier.news().forEach(news -> cluster(news.cluster()).settle(news, now));
    if (!barrier.waiters().isEmpty()) {
      for (TrackedCluster cluster : clusters.values()) {
        cluster.listings(EventType.SLOT).forEach(cluster.trails::report);
      }
    }
    flush();
    for (String name : barrier.drops()) {
      strangers.remove(name);
      TrackedCluster dropped = clusters.remove(name);
      if (dropped != null) {
        dropped.delete();
      }
    }
    output.send(new Message.Passed(task, barrier.withoutNews()));
  }

  /** Forgets what is due, every few minutes. */
  public void forget(long now) {
    if (Math.abs(now - forgotAt) >= FORGET_PACE_MILLIS) {
      forgotAt = now;
      clusters.values().forEach(cluster -> cluster.forget(now, orphan -> drop(cluster, orphan)));
    }
  }

  /** Writes some of the slots' steps that should not wait until they close. */
  public void reportSlots() {
    int left = SLOT_STEPS_PER_FLUSH;
    for (TrackedCluster cluster : clusters.values()) {
      left -= cluster.trails.reportUrgent(left);
    }
  }

  private void drop(TrackedCluster cluster, Claim orphan) {
    cluster.ledger.rejected();
    String origin = orphan.type.label() + " " + orphan.name() + " of " + orphan.family.name();
    output.dropped(
        cluster.name,
        new Fault(RejectionCode.ORPHANED, "its application stayed unknown for 24 hours"),
        origin);
  }

  /** Sends all that has been booked. */
  public void flush() {
    for (Unsent message : unsent) {
      output.send(message.message);
      journal.delete(message);
    }
    unsent.clear();
    drainLedgers(output::send);
  }

  /**
   * Logs all changes. What has been booked but not sent is logged too, and sent by the next flush.
   */
  public void save() {
    drainLedgers(
        message -> {
          unsent.add(new Unsent(unsent.size(), message));
          journal.touch(unsent.get(unsent.size() - 1));
        });
    journal.save();
  }

  public Parts parts(PartsQuery query) {
    TrackedCluster cluster = clusters.get(query.cluster());
    return cluster == null ? Parts.NONE : new PartsFinder(query).search(cluster);
  }

  private void drainLedgers(Consumer<Message> sink) {
    clusters.values().forEach(cluster -> cluster.ledger.drain(task, sink));
    strangers.values().forEach(ledger -> ledger.drain(task, sink));
  }

  private Ledger stranger(String name) {
    return strangers.computeIfAbsent(name, absent -> new Ledger(name, Ledger.NO_STEPS));
  }

  private TrackedCluster cluster(String name) {
    TrackedCluster cluster = clusters.get(name);
    if (cluster == null) {
      cluster = newCluster(name);
      journal.touch(cluster);
    }
    return cluster;
  }

  private TrackedCluster newCluster(String name) {
    Resolution finest = settings.history().finest();
    TrackedCluster cluster =
        new TrackedCluster(
            name,
            journal,
            new Ledger(name, finest == null ? Ledger.NO_STEPS : finest.millis()),
            new Names(settings.limits()),
            new SlotTrails(settings.history().slotStep(), settings.epoch(), output::slotStep),
            contributions);
    clusters.put(name, cluster);
    return cluster;
  }

  private Entry load(int kind, In in, IntFunction<Entry> referenced) {
    return switch (kind) {
      case Kinds.TRACKER -> {
        drained.restore(in);
        in.texts().forEach(this::stranger);
        yield this;
      }
      case Kinds.UNSENT -> {
        unsent.add(new Unsent(in.small(), Message.read(in)));
        yield unsent.get(unsent.size() - 1);
      }
      case Kinds.CLUSTER -> newCluster(in.text()).restore(in);
      case Kinds.HEALING -> Healing.read((TrackedCluster) referenced.apply(in.small()), in);
      case Kinds.APPLICATION -> ((TrackedCluster) referenced.apply(in.small())).families.load(in);
      case Kinds.ASK, Kinds.ALLOCATION ->
          ((Family) referenced.apply(in.small())).load(Kinds.thing(kind), in);
      default ->
          ((TrackedCluster) referenced.apply(in.small())).listings(Kinds.thing(kind)).load(in);
    };
  }

  @Override
  protected int kind() {
    return Kinds.TRACKER;
  }

  @Override
  protected void write(Out out) {
    drained.write(out);
    out.texts(strangers.keySet());
  }

  private static final class Unsent extends Entry {
    final int place;
    final Message message;

    Unsent(int place, Message message) {
      this.place = place;
      this.message = message;
    }

    @Override
    protected int kind() {
      return Kinds.UNSENT;
    }

    @Override
    protected void write(Out out) {
      message.write(out.number(place));
    }
  }
}
