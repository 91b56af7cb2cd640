package io.queuetally.topology.track;

import io.queuetally.schemas.EventType;
import io.queuetally.schemas.QueuePaths;
import io.queuetally.schemas.events.Application;
import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Figure;
import io.queuetally.topology.amounts.Measure;
import io.queuetally.topology.amounts.Section;
import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.journal.Entry;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Out;
import io.queuetally.topology.rules.ApplicationState;
import io.queuetally.topology.rules.EventRules;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An application with its asks and allocations. For history they are one thing, whose time only
 * moves forward: each change takes back what was booked from {@code newest} on, and books it anew.
 */
final class Family extends Entry {
  static final String UNKNOWN_USER = "(unknown)";

  final TrackedCluster cluster;
  final String id;

  /** The event that holds; null until the application itself has been seen. */
  private @Nullable Standing standing;

  /** The strongest event that named a queue. A bare removal names none. */
  private @Nullable Standing placedBy;

  private Series queue = Series.queue(QueuePaths.UNKNOWN, EventRules.ALL);
  private Series user = Series.of(Section.USERS, UNKNOWN_USER);
  private @Nullable Claims claims;
  private long first;
  private long newest;

  /** Since when its claims have been booked as they are now. */
  private long placedAt;

  /** From when a heartbeat has it count as REMOVED. */
  private long healedAt = Ledger.OPEN;

  /** The wall clock when it was first heard of, became known or last ended. */
  private long markedAt;

  private long submittedAt;
  private boolean started;

  Family(TrackedCluster cluster, String id, long time, long now) {
    this.cluster = cluster;
    this.id = id;
    this.first = time;
    this.newest = time;
    this.markedAt = now;
  }

  boolean isKnown() {
    return standing != null;
  }

  boolean isPlaced() {
    return placedBy != null;
  }

  /** Whether an event has finished it. Unlike healing, that is for good. */
  boolean isFinished() {
    return standing != null && standing.state().finished();
  }

  /** The state that it counts in now; null while it is unknown. */
  @Nullable ApplicationState state() {
    if (standing == null) {
      return null;
    }
    return healedAt == Ledger.OPEN ? standing.state() : ApplicationState.REMOVED;
  }

  Series queue() {
    return queue;
  }

  Series user() {
    return user;
  }

  @Nullable Claim claim(EventType type, String claimId) {
    return claims == null ? null : claims.find(type, claimId);
  }

  /** Visits the asks and allocations that count now. */
  void forEachCounting(Consumer<Claim> action) {
    if (claims != null && healedAt == Ledger.OPEN) {
      claims.forEach(
          claim -> {
            if (claim.counts()) {
              action.accept(claim);
            }
          });
    }
  }

  /** Moves its time up to an event's, through any heartbeats that lie between. */
  void reach(long time, long now) {
    if (time < newest) {
      cluster.ledger.late();
    } else if (time > newest) {
      heal(time, cluster.healsClaimsBetween(newest, time), now);
      newest = time;
    }
    if (time < first) {
      first = time;
      cluster.journal.touch(this);
    }
  }

  void restate(Application application, Standing next, long now) {
    cluster.journal.touch(this);
    boolean holds = next.replaces(standing);
    boolean places = application.getQueue() != null && next.replaces(placedBy);
    if (!holds && !places) {
      return;
    }
    bookAll(-1);
    Series queueBefore = queue;
    Series userBefore = user;
    long healedBefore = healedAt;
    if (places) {
      placedBy = next;
      queue = Series.queue(QueuePaths.qualified(application.getQueue()), EventRules.ALL);
    }
    if (places || placedBy == null) {
      user = Series.of(Section.USERS, application.getUser());
    }
    if (holds) {
      standing = next;
      healedAt =
          isFinished()
              ? Ledger.OPEN
              : Math.max(newest, healEnd(EventType.APPLICATION, next.time(), newest));
      markedAt = now;
    }
    queue = cluster.names.keep(queue);
    user = cluster.names.keep(user);
    if (!queue.equals(queueBefore) || !user.equals(userBefore) || healedAt != healedBefore) {
      placedAt = newest;
    }
    if (isFinished()) {
      dropClaims();
    }
    bookAll(1);
    if (holds) {
      countStart(application, next.state());
    }
  }

  void restate(
      EventType type,
      String claimId,
      String partition,
      Amounts amounts,
      long time,
      long sequence,
      long now) {
    Claim claim = claim(type, claimId);
    if (claim == null) {
      claim = new Claim(this, type, claimId);
      claims().add(claim);
    }
    long end = amounts.isEmpty() ? newest : Math.max(newest, healEnd(type, time, newest));
    if (end != claim.until
        || !partition.equals(claim.partition)
        || !amounts.sameAs(claim.amounts)) {
      book(claim, newest, -1);
      claim.amounts = amounts.isEmpty() ? Thing.NOTHING : amounts;
      claim.partition = amounts.isEmpty() ? "" : partition;
      keepNames(claim);
      claim.until = end;
      book(claim, newest, 1);
    }
    claim.time = time;
    claim.sequence = sequence;
    claim.from = newest;
    claim.setEnd(end, now);
    cluster.journal.log(claim);
  }

  /**
   * Ends whatever a heartbeat has ended, as far as is certain once the family has reached this
   * time.
   */
  void heal(long reached, boolean claimsToo, long now) {
    if (claims != null && claimsToo) {
      claims.forEach(claim -> heal(claim, reached, now));
    }
    if (standing != null && !isFinished()) {
      long end = Math.max(newest, healEnd(EventType.APPLICATION, standing.time(), reached));
      if (end < healedAt) {
        bookAll(-1);
        healedAt = end;
        markedAt = now;
        bookAll(1);
        cluster.journal.touch(this);
      }
    }
  }

  private void heal(Claim claim, long reached, long now) {
    long end = Math.max(healEnd(claim.type, claim.time, reached), Math.max(claim.from, placedAt));
    if (end < claim.until) {
      end(claim, end, now);
    }
  }

  private void end(Claim claim, long end, long now) {
    book(claim, end, -1);
    claim.setEnd(end, now);
    book(claim, end, 1);
    cluster.journal.touch(claim);
  }

  private long healEnd(EventType type, long stated, long reached) {
    return cluster.healing(type).endOf(stated, reached);
  }

  /** Forgets what is due, and returns whether that was the whole family. */
  boolean forget(long now, Consumer<Claim> orphans) {
    if (standing == null && cluster.isDue(first, markedAt, now)) {
      forEachCounting(claim -> dropOrphan(claim, now, orphans));
    }
    forgetClaims(now);
    boolean ended = standing == null ? claims == null || claims.isEmpty() : isFinished();
    if (!cluster.forgets(ended ? newest : Math.max(newest, healedAt), markedAt, now)) {
      keepNames();
      return false;
    }
    delete();
    return true;
  }

  /** The claim ends like any other, and so is remembered against stragglers. */
  private void dropOrphan(Claim claim, long now, Consumer<Claim> orphans) {
    newest = Math.max(newest, first + TrackedCluster.MEMORY_MILLIS);
    markedAt = now;
    end(claim, newest, now);
    cluster.journal.touch(this);
    orphans.accept(claim);
  }

  private void forgetClaims(long now) {
    if (claims != null) {
      claims.removeIf(
          claim -> {
            boolean forgotten = cluster.forgets(claim.until, claim.endedAt, now);
            if (forgotten) {
              cluster.journal.delete(claim);
              // The stored claims no longer vouch for its newest time.
              cluster.journal.touch(this);
            } else {
              keepNames(claim);
            }
            return forgotten;
          });
    }
  }

  void delete() {
    dropClaims();
    cluster.journal.delete(this);
  }

  private void dropClaims() {
    if (claims != null) {
      claims.forEach(cluster.journal::delete);
      claims = null;
    }
  }

  private void countStart(Application application, ApplicationState state) {
    if (application.getSubmittedAt() != null) {
      submittedAt = application.getSubmittedAt().toEpochMilli();
    }
    Instant startedAt = application.getStartedAt();
    boolean runs = state == ApplicationState.STARTING || state == ApplicationState.RUNNING;
    if (!started && (runs || (state.finished() && startedAt != null))) {
      started = true;
      long time = startedAt != null ? startedAt.toEpochMilli() : newest;
      Amounts totals =
          new Amounts()
              .add(Measure.count(Figure.STARTED), 1)
              .add(
                  Measure.count(Figure.WAIT_MILLIS),
                  Math.max(0, time - (submittedAt != 0 ? submittedAt : first)));
      cluster.ledger.tally(queue, totals, time);
      cluster.ledger.tally(user, totals, time);
    }
  }

  /** Books, or takes back, everything from its newest time on. */
  private void bookAll(int sign) {
    if (standing != null) {
      book(queue, Contributions.of(standing.state()), newest, healedAt, sign);
      if (healedAt != Ledger.OPEN) {
        book(
            queue,
            Contributions.of(ApplicationState.REMOVED),
            Math.max(newest, healedAt),
            Ledger.OPEN,
            sign);
      }
    }
    if (claims != null) {
      claims
          .openByPartition()
          .forEach((partition, sums) -> book(in(partition), sums, newest, healedAt, sign));
      claims.forEachClosedAfter(newest, claim -> bookUse(claim, newest, sign));
    }
  }

  private void book(Claim claim, long from, int sign) {
    if (!claim.amounts.isEmpty()) {
      claims().sum(claim, sign);
      bookUse(claim, from, sign);
    }
  }

  private void bookUse(Claim claim, long from, int sign) {
    book(in(claim.partition), claim.amounts, from, Math.min(claim.until, healedAt), sign);
  }

  private void book(Series queueSeries, Amounts amounts, long from, long until, int sign) {
    cluster.ledger.book(queueSeries, amounts, from, until, sign);
    cluster.ledger.book(user, amounts, from, until, sign);
  }

  Series in(String partition) {
    return Series.queue(queue.name(), partition);
  }

  private void keepNames() {
    queue = cluster.names.keep(queue);
    user = cluster.names.keep(user);
  }

  private void keepNames(Claim claim) {
    if (!claim.amounts.isEmpty()) {
      claim.amounts = cluster.names.keep(claim.amounts);
      claim.partition = cluster.names.keep(in(claim.partition)).partition();
    }
  }

  private Claims claims() {
    if (claims == null) {
      claims = new Claims();
    }
    return claims;
  }

  @Override
  protected int kind() {
    return Kinds.APPLICATION;
  }

  @Override
  protected void write(Out out) {
    out.number(cluster.reference())
        .text(id)
        .number(first)
        .number(markedAt)
        .number(newest - first)
        .number(placedAt);
    out.number(healedAt == Ledger.OPEN ? 0 : healedAt)
        .number(submittedAt)
        .flag(started)
        .text(queue.name())
        .text(user.name());
    Standing.write(standing, out);
    boolean apart = !Objects.equals(standing, placedBy);
    out.flag(apart);
    if (apart) {
      Standing.write(placedBy, out);
    }
  }

  static Family read(TrackedCluster cluster, In in) {
    Family family = new Family(cluster, in.text(), in.number(), in.number());
    family.newest = family.first + in.number();
    family.placedAt = in.number();
    long healedAt = in.number();
    family.healedAt = healedAt == 0 ? Ledger.OPEN : healedAt;
    family.submittedAt = in.number();
    family.started = in.flag();
    family.queue = Series.queue(in.text(), EventRules.ALL);
    family.user = Series.of(Section.USERS, in.text());
    family.standing = Standing.read(in);
    family.placedBy = in.flag() ? Standing.read(in) : family.standing;
    family.keepNames();
    return family;
  }

  /** A claim carries its family's newest time, so that its events need not log the family too. */
  Claim load(EventType type, In in) {
    Claim claim = Claim.read(this, type, in);
    keepNames(claim);
    claims().add(claim);
    claims().sum(claim, 1);
    newest = Math.max(newest, claim.from);
    return claim;
  }
}
