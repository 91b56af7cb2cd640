package io.queuetally.results;

import io.queuetally.schemas.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/**
 * Follows the result topics on a thread of its own. Readers take a snapshot without a lock, so none
 * can hold it up. After a failure it keeps the last snapshot while it reads the topics anew.
 */
public final class LiveView implements AutoCloseable {

  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** Nothing ends a consumer's wait harmlessly, so it waits in short spells. */
  private static final Duration SPELL = Duration.ofMillis(20);

  /** After a second without records, it only looks for them this often. */
  private static final Duration REST = Duration.ofMillis(250);

  private static final Duration IDLE_ROUND = Duration.ofSeconds(5);
  private static final Duration OUT_OF_TOUCH = Duration.ofSeconds(30);

  /** Results, and when they were last known to be the newest. */
  public record Reading(Results results, Instant at) {
    /** Whether the topics are still being followed. */
    public boolean isCurrent(Instant now) {
      return at.plus(OUT_OF_TOUCH).isAfter(now);
    }
  }

  private final TopicFollower follower = new TopicFollower("the results", PAUSE);
  private final Map<String, ?> settings;
  private final Topics topics;
  private final ReadRounds rounds = new ReadRounds(ReadRounds.USUAL_STALL);
  private final Clock clock;
  private volatile @Nullable Reading reading;
  private boolean recordsCame = true;

  /** Takes Kafka consumer settings and registry settings together. */
  public LiveView(Map<String, ?> settings, Topics topics, Clock clock) {
    Map<String, Object> patient = new HashMap<>(settings);
    // Records end a fetch at once, so a long wait delays none and spares an idle broker.
    patient.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) IDLE_ROUND.toMillis());
    this.settings = patient;
    this.topics = topics;
    this.clock = clock;
  }

  public void start() {
    follower.start(this::follow, () -> {});
  }

  /** Empty until the view has caught up. */
  public Optional<Reading> reading() {
    return Optional.ofNullable(reading);
  }

  /**
   * Waits until the reading has all that was committed before this call, but at most five seconds.
   */
  public void catchUp() throws InterruptedException {
    if (reading != null) {
      rounds.awaitNext(ReadRounds.USUAL_STALL);
    }
  }

  public boolean isRunning() {
    return follower.isRunning();
  }

  @Override
  public void close() {
    follower.close();
  }

  private void follow() throws InterruptedException {
    try (ResultReader reader = new ResultReader(settings, topics, clock)) {
      while (!follower.isClosed()) {
        rounds.run(() -> reading = new Reading(reader.next(Duration.ZERO), clock.instant()));
        follower.caughtUp();
        awaitWork(reader);
      }
    }
  }

  /** Returns once there are records, a question waits, or it is time to see that Kafka is there. */
  private void awaitWork(ResultReader reader) throws InterruptedException {
    for (long spells = PAUSE.dividedBy(SPELL); spells > 0 && recordsCame; spells--) {
      if (rounds.isWanted() || reader.awaitRecords(SPELL)) {
        return;
      }
    }
    recordsCame = false;
    for (long rests = IDLE_ROUND.dividedBy(REST);
        rests > 0 && !rounds.isWanted() && !recordsCame;
        rests--) {
      rounds.pause(REST);
      recordsCame = reader.awaitRecords(Duration.ZERO);
    }
  }
}
