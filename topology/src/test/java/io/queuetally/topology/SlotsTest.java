package io.queuetally.topology;

import static io.queuetally.topology.Driver.START;
import static io.queuetally.topology.Driver.at;
import static io.queuetally.topology.Driver.heartbeat;
import static io.queuetally.topology.Driver.slot;
import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.events.Submitter;
import io.queuetally.schemas.results.GroupRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlotsTest extends DriverTest {
  private static final List<String> STATES =
      List.of(
          "Unclaimed",
          "Matched",
          "Claimed",
          "Preempting",
          "Owner",
          "Shutdown",
          "Delete",
          "Backfill",
          "Drained");

  @Test
  void totalComesFirstAndEachStateLandsInItsOwnCount() {
    Map<String, Long> expected = new HashMap<>();
    List<Event> ads = new ArrayList<>();
    for (String state : STATES) {
      expected.put(state, expected.size() + 1L);
      IntStream.range(0, expected.size())
          .forEach(index -> ads.add(at(0, slot(state + index, state))));
    }
    driver.send(ads.toArray(Event[]::new));

    List<GroupRow> rows = driver.log(ResultTopic.STATE_COUNTS, GroupRow.class);
    assertThat(rows).extracting(GroupRow::getGroup).containsExactly("Total", "INTEL/WINNT61");
    assertThat(rows).extracting(GroupRow::getSlots).containsOnly(expected);
  }

  @Test
  void resourcesAddUpByStateAndFollowAChangeOfState() {
    Slot big = slot("a", "claimed");
    big.setResources(Map.of("cpu", 8000L));
    driver.send(at(0, big));
    assertThat(driver.figure("groups > Total > resources > Claimed > cpu")).isEqualTo("8000");

    driver.send(at(1, Slot.newBuilder(big).setState("Owner").build()));
    assertThat(driver.figure("groups > Total > resources > Claimed > cpu")).isEqualTo("0");
    assertThat(driver.figure("groups > Total > resources > Owner > cpu")).isEqualTo("8000");
  }

  @Test
  void aSlotWithoutArchOrOpSysIsInTheUnknownGroup() {
    driver.send(at(0, Slot.newBuilder().setName("a").setState("Owner").build()));
    assertThat(driver.figure("groups > Unknown/Unknown > slots > Owner")).isEqualTo("1");
  }

  @Test
  void anAdCountsUntilItsClustersClockReachesTheEndOfItsLifetime() {
    driver.send(
        at(0, slot("a", "Claimed")),
        at(899, heartbeat()),
        new Event("other", START.plusSeconds(9000), heartbeat()));
    driver.pass(Duration.ofDays(3)).settle();
    assertThat(driver.figure("groups > Total > slots > Claimed")).isEqualTo("1");

    driver.send(at(900, heartbeat()));
    assertThat(driver.figure("groups > Total > slots > Claimed")).isEqualTo("0");
  }

  @Test
  void expiryNeedsNobodyToAskForIt() {
    driver.pipe(at(0, slot("a", "Claimed")));
    driver.pass(Duration.ofSeconds(1)).pass(Duration.ofSeconds(1));
    assertThat(driver.figure("groups > Total > slots > Claimed")).isEqualTo("1");

    driver.pipe(at(900, heartbeat()));
    driver.pass(Duration.ofSeconds(1)).pass(Duration.ofSeconds(1)).pass(Duration.ofSeconds(1));
    assertThat(driver.figure("groups > Total > slots > Claimed")).isEqualTo("0");
  }

  @Test
  void anUnknownOrMissingStateIsReportedAndStillReplacesTheEarlierOne() {
    driver.send(
        at(0, slot("a", "Claimed")),
        at(0, slot("b", "Claimed")),
        at(1, slot("a", "Sleeping")),
        at(2, slot("b", null)));

    assertThat(driver.published.figures())
        .containsOnly(Map.entry("prod > asOf", "2026-01-05T10:00:02Z"));
    assertThat(driver.rejectionCodes()).containsExactly("unknown-state", "unknown-state");
  }

  @Test
  void aRemovalNeedsOnlyTheNameAndOutlastsAStraggler() {
    driver.send(
        at(0, slot("a", "Claimed")),
        at(2, Slot.newBuilder().setName("a").setRemoved(true).build()),
        at(1, slot("a", "Owner")));

    assertThat(driver.published.figures()).containsOnlyKeys("prod > asOf");
    assertThat(driver.rejectionCodes()).isEmpty();
    assertThat(driver.published.cluster("prod").getLate()).isEqualTo(1);
  }

  @Test
  void sequenceBreaksATieOfTimesAndThenTheLaterArrivalHolds() {
    driver.send(
        new Event("prod", START, 2, slot("a", "Claimed")),
        new Event("prod", START, 1, slot("a", "Owner")),
        at(0, slot("b", "Owner")),
        at(0, slot("b", "Matched")));

    assertThat(driver.log(ResultTopic.STATE_COUNTS, GroupRow.class).get(0).getSlots())
        .isEqualTo(Map.of("Claimed", 1L, "Matched", 1L));
  }

  @Test
  void submittersAddUpAcrossScheddsAndExpire() {
    driver.send(
        at(0, new Submitter("ana", "s1", 1L, 2L, 3L, 60L, false)),
        at(0, new Submitter("ana", "s2", 10L, 0L, 0L, 900L, false)),
        at(0, new Submitter("bo", "s1", 100L, 0L, 0L, 900L, false)));
    assertThat(driver.figure("submitters > ana > running")).isEqualTo("11");
    assertThat(driver.figure("submitters > Total > held")).isEqualTo("3");

    driver.send(at(60, heartbeat()));
    assertThat(driver.figure("submitters > Total > running")).isEqualTo("110");
  }
}
