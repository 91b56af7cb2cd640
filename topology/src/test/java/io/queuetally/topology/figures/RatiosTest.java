package io.queuetally.topology.figures;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.results.Ratio;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RatiosTest {
  private static final MathContext EXACT = new MathContext(400);

  @Test
  void isTheNearestDoubleAndTheWholePercentAtEverySize() {
    Random random = new Random(1);
    for (int usedBits = 0; usedBits <= 130; usedBits++) {
      for (int limitBits = 1; limitBits <= 130; limitBits++) {
        BigInteger used = new BigInteger(usedBits, random);
        BigInteger limit = new BigInteger(limitBits, random).setBit(limitBits - 1);
        BigDecimal exact = new BigDecimal(used).divide(new BigDecimal(limit), EXACT);
        BigInteger percent = exact.movePointRight(2).toBigInteger();

        assertThat(Ratios.of(used, limit))
            .as("%s of %s", used, limit)
            .isEqualTo(
                percent.compareTo(BigInteger.valueOf(Long.MAX_VALUE)) > 0
                    ? new Ratio(Ratios.OVERFLOW, null, null)
                    : new Ratio(
                        Ratios.OK, percent.longValue(), Double.parseDouble(exact.toString())));
      }
    }
  }

  @Test
  void aRemainderFarBelowTheLastBitStillBreaksATie() {
    BigInteger limit = BigInteger.ONE.shiftLeft(200);
    BigInteger tie = limit.setBit(200 - 53);

    assertThat(Ratios.of(tie, limit)).isEqualTo(new Ratio(Ratios.OK, 100L, 1.0));
    assertThat(Ratios.of(tie.setBit(0), limit))
        .isEqualTo(new Ratio(Ratios.OK, 100L, Math.nextUp(1.0)));
  }
}
