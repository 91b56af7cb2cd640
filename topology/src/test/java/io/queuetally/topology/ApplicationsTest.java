package io.queuetally.topology;

import static io.queuetally.topology.Driver.GIB;
import static io.queuetally.topology.Driver.allocation;
import static io.queuetally.topology.Driver.application;
import static io.queuetally.topology.Driver.ask;
import static io.queuetally.topology.Driver.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.events.Allocation;
import io.queuetally.schemas.events.Application;
import io.queuetally.schemas.events.Ask;
import io.queuetally.schemas.results.ApplicationCounts;
import io.queuetally.schemas.results.PartitionRow;
import io.queuetally.schemas.results.PendingDelta;
import io.queuetally.schemas.results.UserRow;
import io.queuetally.topology.recount.Published;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApplicationsTest extends DriverTest {
  @Test
  void fifteenWaitingApplicationsTwoOfThemNonSchedulableAreFifteenPending() {
    driver.send(
        IntStream.range(0, 15)
            .mapToObj(
                id ->
                    at(
                        id,
                        application("a" + id, "dev", id < 2 ? "NON_SCHEDULABLE" : "SCHEDULABLE")))
            .toArray(Event[]::new));

    for (String row : List.of("queues > root @ *", "queues > root.dev @ *", "users > ana")) {
      assertThat(driver.figure(row + " > applications > pending")).isEqualTo("15");
      assertThat(driver.figure(row + " > applications > nonSchedulable")).isEqualTo("2");
    }
  }

  @Test
  void asksGoingFromOneContainerToZeroLeavePendingAtZeroNotMinus20CoresAndMinus20480Mb() {
    driver.send(at(0, application("a", "q", "RUNNING")));
    driver.send(
        IntStream.range(0, 20).mapToObj(id -> at(1, ask("a", "" + id, 1))).toArray(Event[]::new));
    driver.send(
        IntStream.range(0, 40)
            .mapToObj(id -> at(2, ask("a", "" + id % 20, 0)))
            .toArray(Event[]::new));

    assertThat(Published.pendingOfQueues(driver.published.figures())).isEmpty();
    assertThat(driver.log(ResultTopic.PENDING_DELTAS, PendingDelta.class))
        .filteredOn(delta -> delta.getQueue().equals("root.q") && delta.getPartition().isEmpty())
        .extracting(PendingDelta::getResourcesChange, PendingDelta::getPending)
        .containsExactly(
            tuple(
                Map.of("cpu", 20_000L, "memory", 20 * GIB),
                Map.of("cpu", 20_000L, "memory", 20 * GIB)),
            tuple(Map.of("cpu", -20_000L, "memory", -20 * GIB), Map.of()));
  }

  @Test
  void onlyTheAskForAnyLocationCountsAndAnAllocationDoesNotAlterIt() {
    Ask any = ask("a", "1", 3);
    driver.send(
        at(0, any),
        at(0, Ask.newBuilder(any).setLocation("/rack").build()),
        at(1, allocation("a", "1", "ALLOCATED", GIB)));

    assertThat(driver.figure("partitions > * > pendingContainers")).isEqualTo("3");
    assertThat(driver.figure("partitions > * > pending > cpu")).isEqualTo("3000");
  }

  @Test
  void growingAContainerIsPendingWithZeroContainers() {
    Allocation growing =
        new Allocation(
            "a",
            "1",
            "",
            "ALLOCATED",
            1L,
            Map.of("cpu", 2000L, "memory", 10L),
            Map.of("cpu", 1000L, "memory", 15L, "gpu", 1L),
            null);
    driver.send(at(0, growing));

    PartitionRow row = driver.log(ResultTopic.CAPACITY, PartitionRow.class).get(0);
    assertThat(row.getPending()).isEqualTo(Map.of("memory", 5L, "gpu", 1L));
    assertThat(row.getPendingContainers()).isZero();
  }

  @Test
  void allocatedReservedAndReleasedEachCountApart() {
    driver.send(
        at(0, allocation("a", "1", "ALLOCATED", 1)),
        at(0, allocation("a", "2", "reserved", 10)),
        at(0, allocation("a", "3", "RELEASED", 100)));

    assertThat(driver.figure("partitions >  > allocated > memory")).isEqualTo("1");
    assertThat(driver.figure("partitions >  > reserved > memory")).isEqualTo("10");
    assertThat(driver.figure("partitions >  > allocatedContainers")).isEqualTo("1");
  }

  @Test
  void aFinishedApplicationHoldsNothingEvenIfItsAsksArriveLater() {
    driver.send(
        at(0, application("a", "q", "RUNNING")), at(0, allocation("a", "1", "ALLOCATED", GIB)));
    driver.send(at(1, application("a", "q", "KILLED")), at(2, ask("a", "1", 5)));

    assertThat(driver.published.figures().keySet())
        .filteredOn(path -> !path.endsWith("asOf"))
        .hasSize(3)
        .allMatch(path -> path.endsWith("applications > killed"));
  }

  @Test
  void aKnownOutcomeBeatsRemovedWhichBeatsEveryUnfinishedState() {
    driver.send(
        at(1, application("x", "q", "COMPLETED")),
        at(2, application("x", "q", "REMOVED")),
        at(1, application("y", "q", "REMOVED")),
        at(2, application("y", "q", "RUNNING")));

    assertThat(driver.log(ResultTopic.USERS, UserRow.class).get(0).getApplications())
        .isEqualTo(ApplicationCounts.newBuilder().setCompleted(1).setRemoved(1).build());
  }

  @Test
  void aRemovalThatNamesNoQueueStaysWithItsQueueAndUser() {
    driver.send(
        at(2, Application.newBuilder().setId("a").setState("REMOVED").build()),
        at(1, application("a", "q", "RUNNING")));

    assertThat(driver.figure("queues > root.q @ * > applications > removed")).isEqualTo("1");
    assertThat(driver.figure("users > ana > applications > removed")).isEqualTo("1");
  }

  @Test
  void aNewQueueMovesAllThatTheApplicationHas() {
    driver.send(
        at(0, application("a", "prod.etl", "RUNNING")),
        at(0, ask("a", "1", 2)),
        at(0, allocation("a", "1", "ALLOCATED", 7)));
    driver.send(at(1, application("a", "root.dev", "RUNNING")));

    assertThat(driver.published.figures().keySet()).noneMatch(path -> path.contains("root.prod"));
    assertThat(driver.figure("queues > root.dev @  > allocated > memory")).isEqualTo("7");
    assertThat(driver.figure("queues > root @ * > pendingContainers")).isEqualTo("2");
  }

  @Test
  void asksOfAnUnseenApplicationCountAsUnknownUntilItIsSeen() {
    driver.send(at(1, ask("a", "1", 2)));
    assertThat(driver.figure("queues > root.(unknown) @ * > pendingContainers")).isEqualTo("2");
    assertThat(driver.figure("users > (unknown) > pendingContainers")).isEqualTo("2");

    driver.send(at(0, application("a", "q", "RUNNING")));
    assertThat(driver.published.figures().keySet()).noneMatch(path -> path.contains("(unknown)"));
    assertThat(driver.figure("users > ana > pendingContainers")).isEqualTo("2");
  }
}
