package io.queuetally.app.input;

import io.queuetally.schemas.events.Application;
import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.events.Submitter;
import io.queuetally.topology.rules.SlotState;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Publishes the polls of a live scheduler: only what differs from what was last delivered. */
public final class SnapshotSeries {
  private static final Duration RESTATE_EVERY = Duration.ofHours(1);

  /**
   * The pipeline forgets an application a day after its end, and then rejects it as too old. What
   * ended within this time is sure to be either remembered or new.
   */
  private static final Duration SURELY_REMEMBERED = Duration.ofHours(23);

  private record Published(SpecificRecord body, Instant at) {}

  private final String cluster;
  private Map<ThingId, Published> published = new HashMap<>();
  private Set<ThingId> finished = Set.of();
  private Set<String> reported = Set.of();
  private @Nullable Instant delivered;
  private Instant attempted = Instant.EPOCH;
  private Instant restateAt = Instant.EPOCH;

  public SnapshotSeries(String cluster) {
    this.cluster = cluster;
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
    snapshot.finished().forEach((id, ended) -> finishOnce(id, ended, statement));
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
    finished = new HashSet<>(snapshot.finished().keySet());
    reported = nowReported;
    delivered = moment;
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

  private void finishOnce(ThingId id, Snapshot.Finished ended, Statement statement) {
    if (finished.contains(id)) {
      return;
    }
    Instant at = ended.at();
    if (at == null) {
      // It may have been counted before a restart, so it must not be dated later than it was then.
      at = delivered == null ? latestKnownTime(ended.application()) : statement.moment();
    }
    Instant horizon = (delivered == null ? statement.moment() : delivered).minus(SURELY_REMEMBERED);
    if (at != null && (published.containsKey(id) || at.isAfter(horizon))) {
      statement.finish(ended, at);
    }
  }

  private static @Nullable Instant latestKnownTime(Application application) {
    Instant started = application.getStartedAt();
    return started != null ? started : application.getSubmittedAt();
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
