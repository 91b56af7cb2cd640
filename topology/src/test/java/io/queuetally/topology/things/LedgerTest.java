package io.queuetally.topology.things;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.topology.batches.Batch;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.Measure;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.figures.Timeline;
import io.queuetally.topology.history.Resolution;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LedgerTest {
  private static final Series SERIES = Series.of(Section.USERS, "ana");

  @ParameterizedTest
  @CsvSource({"60000, 1", "60000, 100"})
  void changesOfAnySizeAndOrderAddUpExactlyInPartsThatFitARecord(long step, int steps) {
    Random random = new Random(1);
    Ledger ledger = new Ledger("c", step);
    Account account = new Account(SERIES);
    Timeline expected = new Timeline(step);
    Amounts expectedNet = new Amounts();
    for (int round = 0; round < 100_000; round++) {
      Amounts amounts = new Amounts();
      for (String resource : List.of("memory", "disk")) {
        long amount = random.nextLong() >>> (1 + random.nextInt(63));
        amounts.add(Measure.of(Figure.ALLOCATED, resource), amount, 1 + random.nextInt(3));
      }
      long time = random.nextLong(steps * step);
      int sign = random.nextInt(4) == 0 ? -1 : 1;
      ledger.book(account, amounts, time, Ledger.OPEN, sign);
      expected.change(time, amounts, sign);
      expectedNet.add(amounts, sign);
    }

    List<Batch> batches = new ArrayList<>();
    ledger.drain(0, message -> batches.add((Batch) message));
    Timeline sent = new Timeline(step);
    Amounts net = new Amounts();
    for (Batch batch : batches) {
      assertThat(batch.changes().bytes()).isLessThan(600_000);
      batch.changes().forEachSeries(Resolution.MINUTE, (series, add) -> add.accept(sent));
      batch.changes().forEachNetChange((series, change) -> net.add(change, 1));
    }
    assertThat(net.sameAs(expectedNet)).as("%s against %s", net, expectedNet).isTrue();
    assertThat(sent.steps()).hasSize(steps);
    sent.steps()
        .forEach(
            (start, change) -> {
              assertThat(change.level().sameAs(expected.steps().get(start).level())).isTrue();
              assertThat(change.area().sameAs(expected.steps().get(start).area())).isTrue();
            });
  }

  @ParameterizedTest
  @CsvSource({"1", "-1"})
  void amountsThatEachFitALongAddUpPastOne(int sign) {
    Ledger ledger = new Ledger("c", 60_000);
    Account account = new Account(SERIES);
    Measure memory = Measure.of(Figure.ALLOCATED, "memory");
    for (int round = 0; round < 64; round++) {
      ledger.book(account, new Amounts().add(memory, 1L << 44), 0, Ledger.OPEN, sign);
    }

    Timeline sent = new Timeline(60_000);
    ledger.drain(
        0,
        batch ->
            ((Batch) batch)
                .changes()
                .forEachSeries(Resolution.MINUTE, (series, add) -> add.accept(sent)));
    assertThat(sent.steps().get(0L).area().get(memory))
        .isEqualTo(BigInteger.valueOf(sign * 60_000L).shiftLeft(50));
  }
}
