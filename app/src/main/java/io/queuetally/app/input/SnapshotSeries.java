package io.queuetally.app.input;

import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.events.Submitter;
import io.queuetally.topology.rules.SlotState;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;

/** Publishes the polls of a live scheduler: only what differs from what was last delivered. */
public final class SnapshotSeries {
  private static final Duration RESTATE_EVERY = Duration.ofHours(1);

  private record Published(SpecificRecord body, Instant at) {}

  private final String cluster;
  private final Outcomes outcomes;
  private Map<ThingId, Published> published = new HashMap<>();
  private Set<String> reported = Set.of();
  private Instant attempted = Instant.EPOCH;
  private Instant restateAt = Instant.EPOCH;

  /** For a cluster that the pipeline has not seen. */
  public SnapshotSeries(String cluster) {
    this(cluster, Optional::empty);
  }

  /**
   * @param pipelineClock the cluster's {@code asOf}, or empty for a cluster that is new; asked only
   *     if the first poll lists applications that ended long ago
   */
  public SnapshotSeries(String cluster, Supplier<Optional<Instant>> pipelineClock) {
    this.cluster = cluster;
    this.outcomes = new Outcomes(pipelineClock);
  }

  /** Sends the differences and a heartbeat, and flushes. It may be called again if that throws. */
  public void publish(Snapshot snapshot, Instant pollTime, EventSink sink) {
    if (snapshot.doubt() != null) {
      throw new IllegalArgumentException("The poll is not whole: " + snapshot.doubt());
    }
    // Each poll must outrank the last, even if the clock was set back.
    Instant now = pollTime.truncatedTo(ChronoUnit.MILLIS);
    Instant moment = now.isAfter(attempted) ? now : attempted.plusMillis(1);
    attempted = moment;
    boolean restating = !moment.isBefore(restateAt);
    Instant nextRestatement = restating ? moment.plus(RESTATE_EVERY) : restateAt;
    // If delivery fails part-way, nothing is known of what the pipeline holds.
    restateAt = Instant.EPOCH;

    Statement statement = new Statement(cluster, moment, 0, sink);
    Set<String> nowReported = reportNewRejections(snapshot, sink);
    outcomes.stateNew(snapshot, published.keySet(), statement);
    Map<ThingId, Published> next = new HashMap<>();
    published.forEach(
        (id, last) -> {
          if (snapshot.lacks(id)) {
            statement.remove(id);
          } else if (!snapshot.things().containsKey(id) && !snapshot.finished().containsKey(id)) {
            carryOver(id, last, restating, statement, next);
          }
        });
    for (Map.Entry<ThingId, Snapshot.Stated> thing : snapshot.inOrder()) {
      SpecificRecord body = thing.getValue().body();
      Published last = published.get(thing.getKey());
      if (restating || last == null || !last.body().equals(body) || isFading(last, moment)) {
        statement.state(thing.getValue());
        last = new Published(body, moment);
      }
      next.put(thing.getKey(), last);
    }
    statement.heartbeat(restating ? snapshot.kinds() : Set.of());
    sink.flush();

    published = next;
    outcomes.delivered(snapshot, moment);
    reported = nowReported;
    restateAt = nextRestatement;
  }

  /** An entry that stays unreadable from poll to poll is reported once. */
  private Set<String> reportNewRejections(Snapshot snapshot, EventSink sink) {
    Set<String> all = new HashSet<>();
    for (Rejection rejection : snapshot.rejections()) {
      String identity = rejection.origin() + "\n" + rejection.reason();
      if (all.add(identity) && !reported.contains(identity)) {
        sink.reject(rejection.in(cluster));
      }
    }
    return all;
  }

  /** An unreadable thing stays as it was, except that an ad is left to expire. */
  private static void carryOver(
      ThingId id,
      Published last,
      boolean restating,
      Statement statement,
      Map<ThingId, Published> next) {
    if (!restating) {
      next.put(id, last);
    } else if (!(last.body() instanceof Slot || last.body() instanceof Submitter)) {
      statement.state(new Snapshot.Stated(last.body(), null));
      next.put(id, new Published(last.body(), statement.moment()));
    }
  }

  /** Whether an ad has used up a third of its lifetime, which leaves room for failed polls. */
  private static boolean isFading(Published last, Instant moment) {
    long age = Duration.between(last.at(), moment).toSeconds();
    if (last.body() instanceof Slot slot) {
      // One in an unknown state counts nowhere, and would only be reported again.
      return age >= slot.getLifetimeSeconds() / 3 && SlotState.named(slot.getState()) != null;
    }
    return last.body() instanceof Submitter submitter && age >= submitter.getLifetimeSeconds() / 3;
  }
}
