package io.queuetally.systemtests.faults;

import static io.queuetally.schemas.ResultTopic.CLUSTERS;
import static io.queuetally.schemas.ResultTopic.PENDING_DELTAS;
import static io.queuetally.schemas.ResultTopic.QUEUES;
import static io.queuetally.schemas.ResultTopic.STATE_COUNTS;
import static io.queuetally.systemtests.faults.Violations.Kind.INCONSISTENT_REVISION;
import static io.queuetally.systemtests.faults.Violations.Kind.REVISION_ORDER;
import static io.queuetally.systemtests.faults.Violations.Kind.WRITTEN_COUNT;
import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.GroupRow;
import io.queuetally.schemas.results.PendingDelta;
import io.queuetally.schemas.results.QueueRow;
import io.queuetally.schemas.results.Written;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The observer's checks pass sound records and catch each kind of unsound one. */
class ChecksTest {
  private final Violations violations = new Violations();
  private final Revisions revisions = new Revisions("c", violations);

  @Test
  void aRevisionIsCheckedOnlyOnceAllItsRecordsHaveCome() {
    close(1, 2);
    group(1, "Total", 3);
    assertThat(revisions.whole()).isZero();

    group(1, "a", 3);
    revisions.expectNoMore();

    assertThat(revisions.whole()).isOne();
    assertThat(violations.byKind()).isEmpty();
  }

  @Test
  void aTotalThatIsNotTheSumIsCaught() {
    group(1, "Total", 3);
    group(1, "a", 2);
    close(1, 2);

    assertThat(violations.byKind()).containsOnlyKeys(INCONSISTENT_REVISION);
  }

  @Test
  void aRepeatedRevisionIsCaught() {
    close(1, 0);
    close(1, 0);

    assertThat(violations.byKind()).containsOnlyKeys(REVISION_ORDER);
  }

  @Test
  void aRowOfAnEarlierRevisionIsCaught() {
    group(2, "a", 0);
    group(1, "a", 0);

    assertThat(violations.byKind()).containsOnlyKeys(REVISION_ORDER);
  }

  @Test
  void aRecordTooManyIsCaught() {
    group(1, "a", 0);
    group(1, "a", 0);
    close(1, 1);

    assertThat(violations.byKind()).containsOnlyKeys(WRITTEN_COUNT);
  }

  @Test
  void aRecordTooFewIsCaught() {
    close(1, 1);
    revisions.expectNoMore();

    assertThat(violations.byKind()).containsOnlyKeys(WRITTEN_COUNT);
  }

  @Test
  void queueRowsThatDisagreeAreCaught() {
    WholeRevision rows = new WholeRevision();
    QueueRow child = new QueueRow();
    child.setPendingContainers(2);
    PendingDelta delta = new PendingDelta();
    delta.setContainersChange(2);
    delta.setResourcesChange(Map.of());
    delta.setPendingContainers(2);

    rows.apply(QUEUES, List.of("root.a", "gpu"), child);
    rows.apply(PENDING_DELTAS, List.of("root.a", "gpu"), delta);
    rows.apply(PENDING_DELTAS, List.of("root.a", "gpu"), delta);

    assertThat(rows.inconsistencies())
        .satisfiesExactlyInAnyOrder(
            found -> assertThat(found).startsWith("queues [root.a, *] and its parts differ"),
            found -> assertThat(found).startsWith("[root, gpu] has less pendingContainers"),
            found -> assertThat(found).startsWith("[root.a, gpu] and the sum of its deltas"));
  }

  @Test
  void aNegativeFigureIsCaught() {
    assertThat(Figures.anyNegative(row("a", -1))).isTrue();
    assertThat(Figures.anyNegative(row("a", 1))).isFalse();
  }

  @Test
  void aMissingSteadySlotIsCaught() {
    assertThat(SteadyPool.miscount(row(SteadyPool.GROUP, SteadyPool.SLOTS - 1))).isPresent();
    assertThat(SteadyPool.miscount(row(SteadyPool.GROUP, SteadyPool.SLOTS))).isEmpty();
  }

  private void group(long revision, String name, long claimed) {
    revisions.accept(STATE_COUNTS, List.of("c", name), revision, row(name, claimed));
  }

  private static GroupRow row(String name, long claimed) {
    return new GroupRow("c", 1L, 1L, name, Map.of("Claimed", claimed), Map.of(), false, false);
  }

  private void close(long revision, long groupRecords) {
    ClusterRevision closing = new ClusterRevision();
    closing.setRevision(revision);
    closing.setWritten(Map.of(STATE_COUNTS.baseName(), new Written(revision, groupRecords)));
    revisions.accept(CLUSTERS, List.of("c"), revision, closing);
  }
}
