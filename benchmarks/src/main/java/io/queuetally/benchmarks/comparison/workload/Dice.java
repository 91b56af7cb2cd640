package io.queuetally.benchmarks.comparison.workload;

import java.util.List;
import java.util.Random;

/** The seeded draws of a workload. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(seed);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  double fraction() {
    return random.nextDouble();
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  long upTo(long millis) {
    return (long) (millis * random.nextDouble());
  }

  long exponential(long mean) {
    return (long) (-mean * StrictMath.log(1 - random.nextDouble()));
  }

  int logNormal(int median, double sigma, int most) {
    long drawn = Math.round(median * StrictMath.exp(sigma * random.nextGaussian()));
    return (int) Math.max(1, Math.min(most, drawn));
  }

  /** An index whose chance is about 1 / (index + 1), as by Zipf's law. */
  int skewedBelow(int bound) {
    return (int) StrictMath.pow(bound + 1, random.nextDouble()) - 1;
  }

  /** One of the choices, with these chances in percent. */
  <T> T pick(List<T> choices, int... percents) {
    int left = random.nextInt(100);
    int index = 0;
    while (left >= percents[index]) {
      left -= percents[index++];
    }
    return choices.get(index);
  }
}
