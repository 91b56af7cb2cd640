package io.queuetally.results.history;

import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.Hours;
import io.queuetally.topology.figures.Measure;
import java.math.BigInteger;

/** The exact sums behind a row of a usage report. */
record Used(
    BigInteger cpu, BigInteger memory, BigInteger gpu, long started, BigInteger waitMillis) {
  static final Used NOTHING =
      new Used(BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO, 0, BigInteger.ZERO);

  static Used of(Areas areas, Figure figure) {
    return new Used(
        areas.area(Measure.of(figure, Hours.CORE.resource())),
        areas.area(Measure.of(figure, Hours.GIB.resource())),
        areas.area(Measure.of(figure, Hours.GPU.resource())),
        areas.started(),
        BigInteger.valueOf(areas.waitMillis()));
  }

  BigInteger area(Hours hours) {
    return switch (hours) {
      case CORE -> cpu;
      case GIB -> memory;
      case GPU -> gpu;
    };
  }

  Used plus(Used other) {
    return new Used(
        cpu.add(other.cpu),
        memory.add(other.memory),
        gpu.add(other.gpu),
        started + other.started,
        waitMillis.add(other.waitMillis));
  }

  /** What this has beyond the other, and never less than nothing. */
  Used beyond(Used other) {
    return new Used(
        beyond(cpu, other.cpu),
        beyond(memory, other.memory),
        beyond(gpu, other.gpu),
        Math.max(0, started - other.started),
        beyond(waitMillis, other.waitMillis));
  }

  /** These areas with the other's starts. */
  Used withStartsOf(Used other) {
    return new Used(cpu, memory, gpu, other.started, other.waitMillis);
  }

  boolean isNothing() {
    return started == 0 && cpu.signum() == 0 && memory.signum() == 0 && gpu.signum() == 0;
  }

  private static BigInteger beyond(BigInteger more, BigInteger less) {
    return more.subtract(less).max(BigInteger.ZERO);
  }
}
