package io.queuetally.results.database;

import io.queuetally.results.BadQuestion;
import io.queuetally.results.ReadRounds;
import io.queuetally.results.TopicFollower;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.Topics;
import io.queuetally.topology.storage.UnreadableStateException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * History and the application records, in an SQLite file that lasts. Kafka is the only authority:
 * the file goes on from the offsets stored in it, and is rebuilt if it is lost or damaged. Safe for
 * any thread.
 */
public final class ResultDatabase implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ResultDatabase.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** While nothing changes. A question does not wait for it. */
  private static final Duration IDLE_PAUSE = Duration.ofSeconds(5);

  private static final Duration LONGEST_CATCH_UP = Duration.ofSeconds(30);
  private static final Duration UPKEEP_PACE = Duration.ofSeconds(5);

  /**
   * Connecting again finds new topics and rights, and how far retention has cut the slots' steps.
   */
  private static final Duration CONNECTION_LIFE = Duration.ofHours(1);

  private static final Duration LIFE_WHILE_TOPICS_LACK = Duration.ofMinutes(1);

  private record Loaded(SourceTopics source, DatabaseFile file) {}

  private final Map<String, ?> settings;
  private final Topics topics;
  private final DatabasePlace place;
  private final ReadRounds rounds = new ReadRounds(ReadRounds.USUAL_STALL);
  private final TopicFollower follower = new TopicFollower("history", Duration.ofSeconds(5));
  private volatile @Nullable Loaded loaded;
  private volatile @Nullable String damage;
  private volatile boolean following;
  private boolean temporary;

  private ResultDatabase(Map<String, ?> settings, Topics topics, DatabasePlace place) {
    this.settings = settings;
    this.topics = topics;
    this.place = place;
  }

  /** Brings it up to everything that the pipeline had committed before this call. */
  public static ResultDatabase readOnce(
      Map<String, ?> settings, Topics topics, DatabasePlace place) {
    ResultDatabase database = new ResultDatabase(settings, topics, place);
    database.load().close();
    return database;
  }

  /**
   * The same in a temporary folder, which closing deletes. So it reads the whole topics each time.
   */
  public static ResultDatabase readOnce(Map<String, ?> settings, Topics topics) {
    ResultDatabase database =
        new ResultDatabase(
            settings,
            topics,
            DatabasePlace.in(Uncheck.get(() -> Files.createTempDirectory("queuetally"))));
    database.temporary = true;
    try {
      database.load().close();
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  /**
   * Returns at once, then follows the topics in the background.
   *
   * @param upkeep run in a transaction of its own, within seconds of any change
   */
  public static ResultDatabase follow(
      Map<String, ?> settings, Topics topics, DatabasePlace place, Consumer<Sql> upkeep) {
    ResultDatabase database = new ResultDatabase(settings, topics, place);
    database.following = true;
    database.follower.start(() -> database.follow(upkeep), () -> database.loaded = null);
    return database;
  }

  /** One that no Kafka feeds. */
  static ResultDatabase filled(DatabaseFile file) {
    ResultDatabase database =
        new ResultDatabase(Map.of(), Topics.DEFAULT, DatabasePlace.in(file.path()));
    database.loaded =
        new Loaded(new SourceTopics("", Topics.DEFAULT, Map.of(), Duration.ZERO), file);
    return database;
  }

  /** Whether queries are answered, which they are not while the copying fails. */
  public boolean isLoaded() {
    return loaded != null && follower.failure() == null;
  }

  /** Whether loading has neither finished nor failed. */
  public boolean isLoading() {
    return follower.failure() == null && !isLoaded();
  }

  /** Waits until queries see all that was committed before this call, unless Kafka is lost. */
  public void catchUp() {
    try {
      if (following && isLoaded() && !rounds.awaitNext(LONGEST_CATCH_UP)) {
        throw BadQuestion.tooEarly("the newest history is still being loaded");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptException(e);
    }
  }

  /** Whether this topic is among those that it copies. */
  public boolean has(ResultTopic topic) {
    return current().source().ids().containsKey(topic);
  }

  public void require(ResultTopic topic) {
    if (!has(topic)) {
      throw BadQuestion.notFound(
          "the topic %s does not exist, or this Kafka user may not read it"
              .formatted(topics.name(topic)));
    }
  }

  /**
   * Runs a query on the database as it is now. If it meets damage, it fails as too early, and the
   * file is rebuilt: in the background if that is followed, and otherwise before this returns.
   */
  public <T> T read(Function<Sql, T> query) {
    try {
      return current().file().read(query);
    } catch (RuntimeException e) {
      damage = damageIn(e).orElseThrow(() -> e);
      loaded = null;
      if (!following) {
        load().close();
      }
      throw BadQuestion.tooEarly(
          "the database of history was damaged, and is read anew from Kafka");
    }
  }

  @Override
  public void close() {
    follower.close();
    if (temporary) {
      Uncheck.run(() -> Utils.delete(place.folder().toFile()));
    }
  }

  private Loaded current() {
    Loaded current = loaded;
    String why = follower.failure();
    if (current == null || why != null) {
      throw BadQuestion.tooEarly(
          why == null ? "history is still being loaded" : "history cannot be read: " + why);
    }
    return current;
  }

  private void follow(Consumer<Sql> upkeep) throws InterruptedException {
    // By the wall clock, since System.nanoTime stops while the machine is suspended.
    long connected = System.currentTimeMillis();
    try (DatabaseFeed feed = load()) {
      Loaded now = loaded;
      Duration life =
          now != null && now.source().isComplete() ? CONNECTION_LIFE : LIFE_WHILE_TOPICS_LACK;
      AtomicBoolean changed = new AtomicBoolean(true);
      for (long keptUp = 0; !follower.isClosed(); ) {
        if (changed.get()
            && Math.abs(System.currentTimeMillis() - keptUp) >= UPKEEP_PACE.toMillis()) {
          feed.write(upkeep);
          changed.set(false);
          keptUp = System.currentTimeMillis();
        }
        follower.caughtUp();
        rounds.pause(changed.get() ? PAUSE : IDLE_PAUSE);
        if (damage != null
            || feed.hasLostFile()
            || System.currentTimeMillis() - connected > life.toMillis()) {
          return;
        }
        rounds.run(
            () -> {
              if (feed.isOutdated()) {
                loaded = null;
              } else {
                changed.compareAndSet(false, feed.catchUp());
              }
            });
        if (loaded == null) {
          return;
        }
      }
    } catch (RuntimeException e) {
      damage = damageIn(e).orElseThrow(() -> e);
    }
  }

  /** Connects and catches up, with a new file if the old one is of no use. */
  private DatabaseFeed load() {
    SourceTopics source = SourceTopics.find(settings, topics);
    DatabaseFile file = place.fileOf(topics, source.kafkaCluster());
    if (damage == null) {
      try {
        return caughtUp(source, file);
      } catch (RuntimeException e) {
        damage = damageIn(e).orElseThrow(() -> e);
      }
    }
    LOG.info("Rebuilding {} from Kafka: {}", file.path(), damage);
    loaded = null;
    file.delete();
    damage = null;
    return caughtUp(source, file);
  }

  private DatabaseFeed caughtUp(SourceTopics source, DatabaseFile file) {
    DatabaseFeed feed = new DatabaseFeed(settings, source, file, place.besideBroker(), rounds);
    try {
      rounds.run(
          () -> {
            feed.catchUp();
            loaded = new Loaded(source, file);
          });
      return feed;
    } catch (RuntimeException e) {
      feed.close();
      throw e;
    }
  }

  /** Writing an answer as JSON may have wrapped the failure. */
  private static Optional<String> damageIn(Throwable error) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
        .filter(
            cause ->
                cause instanceof UnreadableStateException
                    || (cause instanceof DatabaseFailure failure && failure.isDamage()))
        .map(cause -> String.valueOf(cause.getMessage()))
        .findFirst();
  }
}
