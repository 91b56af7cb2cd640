package io.queuetally.topology;

import static io.queuetally.topology.Driver.allocation;
import static io.queuetally.topology.Driver.application;
import static io.queuetally.topology.Driver.ask;
import static io.queuetally.topology.Driver.at;
import static io.queuetally.topology.Driver.complete;
import static io.queuetally.topology.Driver.node;
import static io.queuetally.topology.Driver.slot;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HealingTest extends DriverTest {
  @Test
  void aCompleteHeartbeatRemovesWhatWasNotRestatedOfItsTypesOnly() {
    driver.send(
        at(0, node("gone", "", 1)),
        at(10, node("kept", "", 10)),
        at(0, slot("s", "Owner")),
        at(11, complete(10, "node")));

    assertThat(driver.figure("partitions > * > capacity > memory")).isEqualTo("10");
    assertThat(driver.figure("groups > Total > slots > Owner")).isEqualTo("1");
  }

  @Test
  void aStragglerStaysRemovedButANewerEventBringsTheThingBack() {
    driver.send(at(11, complete(10, "node"))).send(at(9, node("n", "", 1)));
    assertThat(driver.figure("partitions > * > capacity > memory")).isEqualTo("0");

    driver.send(at(10, node("n", "", 1)));
    assertThat(driver.figure("partitions > * > capacity > memory")).isEqualTo("1");
  }

  @Test
  void anUnfinishedApplicationIsRemovedUntilItIsStatedAgain() {
    driver.send(
        at(0, application("a", "q", "RUNNING")),
        at(0, ask("a", "1", 1)),
        at(0, application("done", "q", "FAILED")),
        at(11, complete(10, "application")));
    assertThat(driver.figure("users > ana > applications > removed")).isEqualTo("1");
    assertThat(driver.figure("users > ana > applications > failed")).isEqualTo("1");
    assertThat(driver.figure("users > ana > pendingContainers")).isEqualTo("0");

    driver.send(at(12, application("a", "q", "RUNNING")));
    assertThat(driver.figure("users > ana > applications > removed")).isEqualTo("0");
    assertThat(driver.figure("users > ana > pendingContainers")).isEqualTo("1");
  }

  @Test
  void aLostReleaseHealsWhileItsApplicationRuns() {
    driver.send(
        at(0, allocation("a", "lost", "ALLOCATED", 1)),
        at(10, application("a", "q", "RUNNING")),
        at(10, allocation("a", "kept", "ALLOCATED", 10)),
        at(10, complete(10, "application", "allocation")));

    assertThat(driver.figure("users > ana > allocated > memory")).isEqualTo("10");
  }
}
