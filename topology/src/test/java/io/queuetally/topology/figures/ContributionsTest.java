package io.queuetally.topology.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.events.Queue;
import io.queuetally.topology.rules.ApplicationState;
import io.queuetally.topology.rules.WaitReason;
import java.math.BigInteger;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContributionsTest {
  @Test
  void aLimitOfZeroIsShownForTheGuaranteeAndTheMaximumAlike() {
    Queue queue = new Queue("q", "", Map.of("cpu", 0L), Map.of("gpu", 0L), false);

    RowFigures row = new RowFigures(Contributions.of(queue), Map.of(), new Amounts());

    assertThat(row.resources(Figure.GUARANTEED)).isEqualTo(Map.of("cpu", BigInteger.ZERO));
    assertThat(row.resources(Figure.MAX)).isEqualTo(Map.of("gpu", BigInteger.ZERO));
    assertThat(row.resources(Figure.ALLOCATED)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "SCHEDULABLE, HELD, 1, 1, 0",
    "SCHEDULABLE, HELD, 7, 7, 0",
    "SCHEDULABLE, UNKNOWN, 7, 0, 7",
    "RUNNING, HELD, 7, 0, 0"
  })
  void anApplicationCountsAsOftenAsItSaysAndItsReasonOnlyWhileItIsPending(
      ApplicationState state, WaitReason reason, long count, long held, long unknown) {
    Amounts amounts = Contributions.of(state, reason, count);

    RowFigures row = new RowFigures(amounts, Map.of(), new Amounts());

    assertThat(row.count(Figure.of(state))).isEqualTo(count);
    assertThat(row.count(Figure.WAITING_HELD)).isEqualTo(held);
    assertThat(row.count(Figure.WAITING_UNKNOWN)).isEqualTo(unknown);
    assertThat(amounts.has(Figure.WAITING_UNKNOWN)).as("a figure that is only derived").isFalse();
  }
}
