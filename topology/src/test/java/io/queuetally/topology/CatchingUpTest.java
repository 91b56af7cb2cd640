package io.queuetally.topology;

import static io.queuetally.topology.Driver.START;
import static io.queuetally.topology.Driver.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.Topics;
import io.queuetally.schemas.events.Allocation;
import io.queuetally.schemas.events.Application;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.topology.barriers.Barrier;
import io.queuetally.topology.barriers.Coordinator;
import io.queuetally.topology.batches.Envelope;
import io.queuetally.topology.batches.Message;
import io.queuetally.topology.figures.HeapBudget;
import io.queuetally.topology.history.HistorySettings;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.recount.Published;
import io.queuetally.topology.rollup.RollUp;
import io.queuetally.topology.rules.Limits;
import io.queuetally.topology.storage.ResultSink;
import io.queuetally.topology.things.Tracker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

/** History while two tasks work off a backlog, one of them far ahead of the other. */
class CatchingUpTest {
  private static final int MINUTES = 300;
  private static final int APPLICATIONS = 10;
  private static final TallySettings SETTINGS =
      new TallySettings(
          Topics.DEFAULT,
          2,
          "test",
          1,
          Limits.DEFAULT,
          HistorySettings.only(Resolution.MINUTE),
          Map.of());

  private final MemorySegments segments = new MemorySegments();
  private final MemoryStore steps = new MemoryStore();
  private final Published published = new Published();
  private final List<Tracker> trackers = List.of(tracker(0), tracker(1));
  private final Coordinator coordinator = new Coordinator(new MemorySegments(), 2);
  private RollUp rollUp = startRollUp();
  private long now = START.plus(Duration.ofDays(1)).toEpochMilli();
  private final List<String> sectionsWritten = new ArrayList<>();
  private int stepsWritten;
  private Instant latestStep = START;
  private boolean answered;

  @Test
  void historyWaitsOnDiskForTheSlowestTaskAndSoIsWrittenAboutOnce() {
    for (int minute = 0; minute < MINUTES; minute++) {
      if (minute < MINUTES / 3) {
        IntStream.range(3 * minute, 3 * minute + 3).forEach(ahead -> send(0, ahead));
      }
      send(1, minute);
      tick();
      assertThat(segments.bytesHeld()).isLessThan(4 << 20);
    }
    assertThat(stepsWritten).as("steps before the end").isPositive();

    settle();
    assertHistoryIsWhole();
    assertThat(stepsWritten).isLessThan(published.records(ResultTopic.HISTORY).size() * 105 / 100);
  }

  @Test
  void restartsLoseNothingOfABacklogThatTakesSeveralPasses() {
    for (int minute = 0; minute < MINUTES; minute++) {
      send(0, minute);
    }
    for (int minute = 0; minute < MINUTES; minute++) {
      send(1, minute);
      tick();
      if (minute % 20 == 0) {
        rollUp = startRollUp();
      }
    }
    settle();
    assertHistoryIsWhole();
  }

  @Test
  void aTaskThatSeemsToHaveCaughtUpStillHasItsBacklogWrittenInSeveralPasses() {
    send(0, 0, now);
    IntStream.range(1, MINUTES).forEach(minute -> send(0, minute));
    send(1, 0, now);
    IntStream.range(1, MINUTES).forEach(minute -> send(1, minute));
    request();
    tick();
    assertThat(stepsWritten).isPositive();
    assertThat(latestStep).isBefore(START.plus(Duration.ofMinutes(MINUTES - 10)));

    settle();
    assertHistoryIsWhole();
  }

  @Test
  void aRequestIsAnsweredAlthoughMoreArrivesThanAPassCanTake() {
    int minute = 0;
    for (; minute < 2 * MINUTES; minute++) {
      send(0, minute);
    }
    Instant asked = START.plus(Duration.ofMinutes(minute - 1));
    request();
    for (int turn = 0; !answered; turn++) {
      assertThat(turn).isLessThan(8);
      for (int end = minute + 2 * MINUTES; minute < end; minute++) {
        send(0, minute);
      }
      tick();
    }
    assertThat(published.cluster("prod").getHistoryAsOf()).isAfter(asked);
  }

  @Test
  void aTaskThatStaysBehindDoesNotHoldHistoryUpForEver() {
    IntStream.range(0, 2 * MINUTES).forEach(minute -> send(0, minute));
    for (int turn = 0; turn < 60; turn++) {
      send(1, turn, START.toEpochMilli());
      tick();
      now += 9900;
    }
    assertThat(published.cluster("prod").getHistoryAsOf())
        .isEqualTo(published.cluster("prod").getAsOf());
  }

  @Test
  void theLargePassOfABusyClusterThatIsUpToDateIsWrittenInShortTurns() {
    IntStream.range(0, MINUTES * 2 / 3).forEach(minute -> send(0, minute, now));
    tick();
    // A turn's budget also covers the minutes of the partition's free capacity.
    assertThat(stepsWritten).isBetween(1000 - MINUTES, 1000 + MINUTES);
  }

  @Test
  void aPassWritesTheBreakdownBeforeTheTotalsThatReadersCompareItWith() {
    send(0, 0);
    settle();

    assertThat(sectionsWritten).contains("usage", "queues");
    assertThat(sectionsWritten.lastIndexOf("usage")).isLessThan(sectionsWritten.indexOf("queues"));
  }

  @Test
  void aSmallBacklogWaitsAMinuteAtMost() {
    for (int minute = 0; minute < 7; minute++) {
      assertThat(stepsWritten).isZero();
      send(0, minute);
      tick();
      now += 9900;
    }
    assertThat(stepsWritten).isPositive();
  }

  @Test
  void aBackfillThatIsReadAsItArrivesWaitsForALull() {
    IntStream.range(0, MINUTES).forEach(minute -> apply(0, minute, now, 1));
    trackers.get(0).flush();
    tick();
    assertThat(stepsWritten).isZero();

    now += 5000;
    tick();
    assertThat(stepsWritten).isPositive();
  }

  @Test
  void aLateEventIsNoBackfill() {
    apply(0, 0, now, 1);
    apply(0, 1400, now, 1);
    trackers.get(0).flush();

    tick();

    assertThat(stepsWritten).isPositive();
  }

  private void send(int task, int minute) {
    send(task, minute, START.plusSeconds(60L * minute + 30).toEpochMilli());
  }

  private void send(int task, int minute, long arrival) {
    apply(task, minute, arrival, APPLICATIONS);
    trackers.get(task).flush();
  }

  /** Each application's container changes size halfway through every minute. */
  private void apply(int task, int minute, long arrival, int applications) {
    Map<String, Long> size = new HashMap<>(Map.of("memory", size(minute)));
    // Long names make a large backlog out of few events.
    IntStream.range(0, 6).forEach(index -> size.put(index + "x".repeat(300), size(minute)));
    for (int index = 0; index < applications; index++) {
      String id = task + "-" + index;
      List<SpecificRecord> bodies =
          List.of(
              new Application(
                  id, "q" + index, "user" + index, "RUNNING", null, null, 1L, null, null, null),
              new Allocation(id, "1", "", "ALLOCATED", 1L, size, null, null));
      for (SpecificRecord body : bodies) {
        Event event = at(60L * minute + 30, body);
        assertThat(trackers.get(task).apply(event, arrival)).isNull();
      }
    }
  }

  private static long size(int minute) {
    return minute < 0 ? 0 : minute % 2 == 0 ? 1000 + minute : 1;
  }

  private void assertHistoryIsWhole() {
    Map<Instant, Long> areas = new TreeMap<>();
    for (SpecificRecord record : published.records(ResultTopic.HISTORY).values()) {
      if (record instanceof HistoryStep step && step.getName().equals("*")) {
        step.getFigures().stream()
            .filter(figure -> "memory".equals(figure.getResource()))
            .forEach(figure -> areas.put(step.getStart(), figure.getArea().longValueExact()));
      }
    }
    assertThat(areas.values())
        .containsExactlyElementsOf(
            IntStream.range(0, MINUTES)
                .mapToObj(minute -> 2 * APPLICATIONS * 30_000 * (size(minute - 1) + size(minute)))
                .toList());
    ClusterRevision cluster = published.cluster("prod");
    assertThat(cluster.getHistoryAsOf()).isEqualTo(cluster.getAsOf());
    assertThat(steps.entries.size())
        .as("the steps and the minutes of the partition and of *, with no batch left waiting")
        .isEqualTo(published.records(ResultTopic.HISTORY).size() + 2 * MINUTES);
  }

  private void request() {
    Barrier barrier = new Barrier(1, List.of(), List.of(), List.of("settled"));
    rollUp.receive(new Envelope(0, 0, new Message.Passed(0, barrier)), coordinator, now);
    rollUp.receive(new Envelope(1, 0, new Message.Passed(1, barrier)), coordinator, now);
  }

  private void settle() {
    request();
    for (int turn = 0; !answered; turn++) {
      assertThat(turn).isLessThan(100);
      tick();
    }
  }

  private void tick() {
    now += 100;
    rollUp.publish(now);
    rollUp.save();
  }

  private Tracker tracker(int task) {
    return new Tracker(
        task,
        SETTINGS.stages(),
        new HeapBudget(Limits.DEFAULT.stateBytes()),
        new MemorySegments(),
        new MemoryStore(),
        new DiscardedOutput() {
          @Override
          public void send(int partition, Envelope envelope) {
            rollUp.receive(envelope, coordinator, now);
          }
        });
  }

  private RollUp startRollUp() {
    return new RollUp(
        SETTINGS.stages(),
        new HeapBudget(Limits.DEFAULT.stateBytes()),
        segments,
        steps,
        new ResultSink() {
          @Override
          public void put(ResultTopic topic, byte[] key, String cluster, SpecificRecord value) {
            if (value instanceof HistoryStep step) {
              stepsWritten++;
              sectionsWritten.add(step.getSection());
              latestStep = step.getStart().isAfter(latestStep) ? step.getStart() : latestStep;
              assertThat(step.getFigures())
                  .allMatch(one -> one.getArea().signum() >= 0 && one.getClosing().signum() >= 0);
            }
            published.accept(topic, key, value);
          }

          @Override
          public void delete(ResultTopic topic, byte[] key, String cluster, long revision) {
            published.accept(topic, key, null);
          }

          @Override
          public void answer(String request) {
            answered = true;
          }
        });
  }
}
