package io.queuetally.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ReadRoundsTest {
  private static final Duration FOR_EVER = Duration.ofDays(1);

  @Test
  void aQuestionThatComesDuringARoundWaitsForTheNextWhichBeginsWithoutAPause() throws Exception {
    ReadRounds rounds = new ReadRounds(FOR_EVER);
    AtomicInteger read = new AtomicInteger();
    FutureTask<Integer> question =
        new FutureTask<>(() -> rounds.awaitNext(FOR_EVER) ? read.get() : -1);

    rounds.run(
        () -> {
          new Thread(question).start();
          assertDoesNotThrow(() -> rounds.pause(FOR_EVER));
          read.set(1);
        });
    rounds.pause(FOR_EVER);
    assertThat(question).isNotDone();
    rounds.run(() -> read.set(2));

    assertThat(question.get()).isEqualTo(2);
    assertThat(rounds.isWanted()).isFalse();
  }

  @Test
  void aStalledReaderIsNotWaitedForAndOneThatIsBehindIsReported() throws InterruptedException {
    assertThat(new ReadRounds(Duration.ofMillis(1)).awaitNext(FOR_EVER)).isTrue();
    assertThat(new ReadRounds(FOR_EVER).awaitNext(Duration.ofMillis(1))).isFalse();
  }

  @Test
  void aRestIsNotTakenForAStall() throws Exception {
    ReadRounds rounds = new ReadRounds(Duration.ofSeconds(1));
    rounds.pause(Duration.ofSeconds(1));

    assertThat(rounds.awaitNext(Duration.ZERO)).as("answered without a round").isFalse();
  }
}
