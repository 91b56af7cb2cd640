package io.queuetally.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommitPaceTest {
  private static final long TICK = 1_000_000;

  private final CommitPace pace = new CommitPace();

  @Test
  void aSlowCommitIsFollowedByAsLongWithoutOne() {
    assertThat(pace.allows(true, TICK)).isTrue();
    pace.working(TICK + 400);

    assertThat(pace.allows(true, TICK + 401)).isFalse();
    assertThat(pace.allows(true, TICK + 799)).isFalse();
    assertThat(pace.allows(true, TICK + 800)).isTrue();
  }

  @Test
  void aQuestionCommitsAtOnceButAFloodOfThemOnlyAtTicks() {
    assertThat(IntStream.range(0, 100).filter(question -> pace.commitSoon(TICK)))
        .containsExactly(0, 1, 2, 3, 4, 5);

    assertThat(pace.allows(false, TICK + 100)).isTrue();
    assertThat(pace.allows(false, TICK + 200)).isFalse();
    assertThat(pace.commitSoon(TICK + 1000)).isTrue();
  }

  @Test
  void aQuickCommitDelaysNothing() {
    assertThat(pace.allows(true, TICK)).isTrue();
    pace.working(TICK + 20);

    assertThat(pace.allows(true, TICK + 20)).isTrue();
  }

  @Test
  void anIdleSpellIsNotTakenForACommit() {
    assertThat(pace.allows(false, TICK)).isFalse();
    pace.working(TICK + 90);

    assertThat(pace.allows(true, TICK + 100)).isTrue();
  }

  @Test
  void aLongStallHoldsCommitsOnlyBriefly() {
    assertThat(pace.allows(true, TICK)).isTrue();
    pace.working(TICK + 60_000);

    assertThat(pace.allows(true, TICK + 62_000)).isTrue();
  }
}
