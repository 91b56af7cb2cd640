package io.queuetally.systemtests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.app.deployment.Deployment;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.systemtests.support.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;

/** What is done to a trial. Each returns the time until the results were current again. */
enum Fault {
  /** SIGKILL, and a restart at once. */
  KILL {
    @Override
    Duration inflict(Trial trial) {
      String victim = victim(trial);
      long start = System.nanoTime();
      trial.instances.kill(victim);
      trial.instances.start(victim);
      return recovery(trial, start);
    }
  },

  /** Death between a write and its commit, and a restart at once. */
  CRASH_BEFORE_COMMIT {
    @Override
    Duration inflict(Trial trial) throws IOException {
      String internal = trial.instances.applicationId() + "-";
      return crashOnWriteTo(
          trial,
          trial.pick(
              List.of(
                  trial.connection.topics().name(ResultTopic.CLUSTERS),
                  trial.connection.topics().name(ResultTopic.PENDING_DELTAS),
                  trial.connection.topics().name(ResultTopic.HISTORY),
                  internal + "reroute-repartition",
                  internal + "batches-repartition",
                  internal + "track-state-changelog",
                  internal + "roll-up-state-changelog",
                  internal + "coordinator-state-changelog")));
    }
  },

  /** SIGSTOP until the others have taken its tasks. It then wakes up believing them its own. */
  PAUSE {
    @Override
    Duration inflict(Trial trial) {
      String victim = victim(trial);
      long start = System.nanoTime();
      trial.instances.signal("STOP", victim);
      Duration recovery = recovery(trial, start);
      trial.instances.signal("CONT", victim);
      return recovery;
    }
  },

  /** SIGKILL, and a restart on an empty folder. */
  WIPE {
    @Override
    Duration inflict(Trial trial) throws IOException {
      String victim = victim(trial);
      long start = System.nanoTime();
      trial.instances.kill(victim);
      trial.instances.wipe(victim);
      trial.instances.start(victim);
      return recovery(trial, start);
    }
  },

  /** Timed from its launch, though the others work on until it joins. */
  ADD_INSTANCE {
    @Override
    Duration inflict(Trial trial) {
      long start = System.nanoTime();
      trial.instances.add();
      trial.awaitMembers();
      return recovery(trial, start);
    }
  },

  /** SIGTERM, for good. */
  REMOVE_INSTANCE {
    @Override
    Duration inflict(Trial trial) {
      String victim = victim(trial);
      long start = System.nanoTime();
      trial.instances.stop(victim);
      return recovery(trial, start);
    }
  },

  /** SIGKILL. It comes back once the pipeline has recovered without it. */
  KILL_BROKER {
    @Override
    Duration inflict(Trial trial) {
      return withoutABroker(trial, () -> {});
    }
  },

  /**
   * Down for longer than a transaction may last, while a new schema comes in. Timed from its
   * return.
   */
  STOP_REGISTRY {
    @Override
    Duration inflict(Trial trial) {
      Runnable useNewSchemas = trial.workload().serde().registerNext();
      trial.servers.registry().kill();
      useNewSchemas.run();
      trial.workload().awaitFreshEvents();
      assertThat(trial.settlesWithin(trial.servers.timeouts().abort))
          .as("settled with events that it cannot decode")
          .isFalse();
      trial.servers.registry().start();
      return recovery(trial, System.nanoTime());
    }
  },

  /** SIGKILL to all, and a reset, which is killed once it has begun and then run again. */
  RESET {
    @Override
    Duration inflict(Trial trial) {
      long start = System.nanoTime();
      trial.newEpoch(
          trial::rejections,
          () -> {
            long epoch = Deployment.current(trial.connection).orElseThrow().epoch();
            Program first = trial.instances.command("reset", "reset", "--yes");
            Waits.until(
                "the reset to begin",
                () -> Deployment.current(trial.connection).orElseThrow().epoch() > epoch);
            first.kill();
            trial.instances.command("reset", "reset", "--yes").succeed();
          });
      return recovery(trial, start);
    }
  },

  /** A backup under load. Later all else but the input is discarded, and the backup restored. */
  RESTORE {
    @Override
    Duration inflict(Trial trial) {
      String file = trial.instances.backupFile().toString();
      // A bad event that is under way during a backup is not counted after its restore.
      trial.workload().sendBadEvents(false);
      trial.settle();
      List<Observer.Kept> rejections = trial.rejections();
      trial.instances.command("backup", "backup", file).succeed();
      trial.workload().sendBadEvents(true);
      trial.settle();
      long start = System.nanoTime();
      trial.newEpoch(
          () -> rejections,
          () -> {
            trial.instances.command("discard", "reset", "--yes", "--discard-history").succeed();
            trial.instances.command("restore", "restore", file).succeed();
          });
      return recovery(trial, start);
    }
  },

  /** SIGKILL to all at once, and a restart of each. */
  KILL_ALL_INSTANCES {
    @Override
    Duration inflict(Trial trial) {
      List<String> all = trial.instances.names();
      long start = System.nanoTime();
      all.forEach(trial.instances::kill);
      all.forEach(trial.instances::start);
      return recovery(trial, start);
    }
  },

  /** One instance leaves, and another is killed as it takes the tasks over. Both come back. */
  KILL_DURING_HANDOVER {
    @Override
    Duration inflict(Trial trial) {
      String leaver = victim(trial);
      long start = System.nanoTime();
      trial.instances.stop(leaver);
      String heir = victim(trial);
      trial.instances.kill(heir);
      trial.instances.start(leaver);
      trial.instances.start(heir);
      return recovery(trial, start);
    }
  },

  /** A machine with both on it fails. Both come back once the pipeline has recovered. */
  KILL_BROKER_AND_INSTANCE {
    @Override
    Duration inflict(Trial trial) {
      String victim = victim(trial);
      Duration recovery = withoutABroker(trial, () -> trial.instances.kill(victim));
      trial.instances.start(victim);
      return recovery;
    }
  };

  /** The faults that come one at a time. */
  static final int SIMPLE = EnumSet.range(KILL, RESTORE).size();

  abstract Duration inflict(Trial trial) throws IOException;

  /**
   * The simple faults in a seeded order, and then all of them, again and again. So there are always
   * two to four instances. A reset and a restore take as long as all others together, and come only
   * in every third round.
   */
  static List<Fault> schedule(long seed, int count) {
    Random random = new Random(seed);
    List<Fault> schedule = new ArrayList<>();
    for (int round = 0; schedule.size() < count; round++) {
      List<Fault> deck =
          new ArrayList<>(round == 0 ? EnumSet.range(KILL, RESTORE) : EnumSet.allOf(Fault.class));
      if (round % 3 != 0) {
        deck.removeAll(EnumSet.of(RESET, RESTORE));
      }
      Collections.shuffle(deck, random);
      schedule.addAll(deck);
    }
    return schedule.subList(0, count);
  }

  static Duration crashOnWriteTo(Trial trial, String topic) throws IOException {
    String victim = trial.instances.crashOnWriteTo(topic);
    long start = System.nanoTime();
    trial.instances.start(victim);
    return recovery(trial, start);
  }

  private static Duration withoutABroker(Trial trial, Runnable meanwhile) {
    Brokers brokers = trial.servers.brokers();
    int broker = trial.pick(List.of(0, 1, 2));
    long start = System.nanoTime();
    brokers.kill(broker);
    meanwhile.run();
    Duration recovery = recovery(trial, start);
    brokers.start(broker);
    brokers.awaitInSync();
    return recovery;
  }

  private static String victim(Trial trial) {
    return trial.pick(trial.instances.working());
  }

  static Duration recovery(Trial trial, long startNanos) {
    trial.settle();
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }
}
