package io.queuetally.schedulers.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.topology.figures.Hours;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageComparisonTest {
  private static final Instant ZERO = Instant.parse("2026-03-01T00:00:00Z");
  private static final AuditedRange RANGE =
      new AuditedRange(hour(10), hour(20), hour(30), hour(31));

  /** Each has one application of 5 core-hours inside the range, and this one of 8. */
  @ParameterizedTest
  @CsvSource({
    "VARYING,  12, 14, 13,    AGREES",
    "VARYING,  12, 14, 12.99, DIFFERS",
    "VARYING,  12, 14, 13.01, DIFFERS",
    "VARYING,   2,  4,  5,    AGREES",
    "VARYING,  22, 24,  6,    DIFFERS",
    "VARYING,   8, 12,  5,    UNPROVEN",
    "VARYING,   8, 12, 13,    UNPROVEN",
    "VARYING,   8, 12,  4.9,  DIFFERS",
    "VARYING,  18, 22, 13.1,  DIFFERS",
    "VARYING,  18,   , 99,    UNPROVEN",
    "VARYING,  18,   ,  4.9,  DIFFERS",
    "VARYING,  18, 20, 13,    AGREES",
    "VARYING,  18, 20, 12.9,  UNPROVEN",
    "STEADY,    9, 13, 11,    AGREES",
    "STEADY,    9, 13, 11.05, UNPROVEN",
    "STEADY,    9, 13, 11.1,  DIFFERS",
    "STEADY,   15,   ,  7.5,  AGREES",
    "DOUBTFUL, 12, 14, 13,    AGREES",
    "DOUBTFUL, 12, 14, 20,    UNPROVEN"
  })
  void historyIsWrongOnlyOutsideAllThatTheAccountingAllows(
      Charge.Kind kind, int start, Integer end, BigDecimal history, UsageComparison.Result result) {
    List<Charge> charges =
        List.of(charge("q", Charge.Kind.VARYING, 11, 19, 5), charge("q", kind, start, end, 8));

    UsageComparison comparison = new UsageComparison(Map.of(user("ana"), history), charges, RANGE);

    assertThat(comparison.lines().get(0).result()).isEqualTo(result);
  }

  @Test
  void aUserThatOnlyOneSideHasIsAFinding() {
    UsageComparison comparison =
        new UsageComparison(
            Map.of(user("bo"), BigDecimal.ONE),
            List.of(charge("a.b", Charge.Kind.VARYING, 11, 19, 5)),
            RANGE);

    assertThat(comparison.findings())
        .extracting(
            finding -> finding.figure() + " " + finding.reported() + " " + finding.recomputed())
        .containsExactly(
            "user ana coreHours 5 0",
            "user bo coreHours 0 1",
            "queue root coreHours 5 0",
            "queue root.a coreHours 5 0",
            "queue root.a.b coreHours 5 0");
  }

  @Test
  void anApplicationThatHistoryHasNotSeenEndIsNoFinding() {
    AuditedRange upToTheClock = new AuditedRange(hour(10), hour(20), hour(20), hour(22));

    UsageComparison comparison =
        new UsageComparison(
            Map.of(user("ana"), BigDecimal.TEN),
            List.of(charge("q", Charge.Kind.VARYING, 18, 21, 5)),
            upToTheClock);

    assertThat(comparison.findings()).isEmpty();
    assertThat(comparison.crossing()).isOne();
  }

  @Test
  void earlierReadingsExtendAnAccountingOnlyWithoutAGap() {
    Charge forgotten = charge("old", Charge.Kind.VARYING, 2, 4, 1);
    Charge ended = charge("q", Charge.Kind.VARYING, 3, 12, 9);
    List<Charge> before = List.of(forgotten, charge("q", Charge.Kind.VARYING, 3, null, 7));
    Accounting now = new Accounting(hour(10), hour(20), List.of(ended));

    assertThat(now.reachingBackTo(new Accounting(hour(1), hour(10), before)))
        .contains(new Accounting(hour(1), hour(20), List.of(forgotten, ended)));
    assertThat(now.reachingBackTo(new Accounting(hour(1), hour(9), before))).isEmpty();
  }

  private static UsageComparison.Key user(String name) {
    return new UsageComparison.Key(UsageComparison.By.USER, name, Hours.CORE);
  }

  private static Charge charge(
      String queue, Charge.Kind kind, int start, Integer end, long coreHours) {
    return new Charge(
        queue + start,
        "ana",
        queue,
        hour(start),
        end == null ? null : hour(end),
        Map.of("cpu", BigDecimal.valueOf(coreHours * 3_600_000)),
        kind);
  }

  private static Instant hour(int hour) {
    return ZERO.plus(Duration.ofHours(hour));
  }
}
