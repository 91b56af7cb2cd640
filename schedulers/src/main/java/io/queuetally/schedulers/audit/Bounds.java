package io.queuetally.schedulers.audit;

import io.queuetally.topology.figures.Hours;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * The least and the most resource-seconds that a scheduler's accounting allows.
 *
 * @param most null where nothing limits it
 */
public record Bounds(BigDecimal least, @Nullable BigDecimal most) {
  static final Bounds ZERO = exactly(BigDecimal.ZERO);
  static final Bounds UNKNOWN = new Bounds(BigDecimal.ZERO, null);

  /** History's usage is read as a double, and a steady run's share is a rounded quotient. */
  private static final BigDecimal ROUNDING = new BigDecimal("1e-12");

  static Bounds exactly(BigDecimal value) {
    return new Bounds(value, value);
  }

  /** What a charge adds to a range if the scheduler's times and history's are the same. */
  static Bounds strict(Charge charge, BigDecimal total, AuditedRange range) {
    Instant end = range.endOf(charge);
    if (!range.touches(charge.start(), end)) {
      return ZERO;
    } else if (charge.kind() == Charge.Kind.STEADY) {
      return exactly(share(total, charge.start(), end, range.from(), range.to()));
    }
    return charge.end() != null && range.contains(charge.start(), end) ? exactly(total) : UNKNOWN;
  }

  /** What it may add in a right history, whose times are those of polls and which lags a little. */
  static Bounds lenient(Charge charge, BigDecimal total, AuditedRange range) {
    Instant end = range.endOf(charge);
    Instant early = charge.start().minus(AuditedRange.MARGIN);
    Instant late = end.plus(AuditedRange.MARGIN);
    if (!range.touches(early, late)) {
      return ZERO;
    } else if (charge.kind() == Charge.Kind.DOUBTFUL) {
      return UNKNOWN;
    }
    boolean corrected = charge.end() != null && !late.isAfter(range.historyEnd());
    if (corrected && range.contains(early, late)) {
      return exactly(total);
    } else if (charge.kind() == Charge.Kind.VARYING || !end.isAfter(charge.start())) {
      return corrected ? new Bounds(BigDecimal.ZERO, total) : UNKNOWN;
    }
    BigDecimal share = share(total, charge.start(), end, range.from(), range.to());
    BigDecimal blur = part(total, AuditedRange.MARGIN.multipliedBy(2), charge.start(), end);
    return new Bounds(share.subtract(blur).max(BigDecimal.ZERO), share.add(blur));
  }

  Bounds plus(Bounds other) {
    return new Bounds(
        least.add(other.least), most == null || other.most == null ? null : most.add(other.most));
  }

  boolean isExact() {
    return most != null && least.compareTo(most) == 0;
  }

  boolean admits(BigDecimal value) {
    BigDecimal slack = value.abs().multiply(ROUNDING);
    return value.add(slack).compareTo(least) >= 0
        && (most == null || value.subtract(slack).compareTo(most) <= 0);
  }

  Bounds in(Hours unit) {
    UnaryOperator<BigDecimal> hours =
        seconds -> seconds.divide(unit.seconds(), MathContext.DECIMAL64);
    return new Bounds(hours.apply(least), most == null ? null : hours.apply(most));
  }

  private static BigDecimal share(
      BigDecimal total, Instant start, Instant end, Instant from, Instant to) {
    if (!start.isBefore(from) && !end.isAfter(to)) {
      return total;
    }
    Duration inside = Duration.between(ObjectUtils.max(start, from), ObjectUtils.min(end, to));
    return inside.isNegative() ? BigDecimal.ZERO : part(total, inside, start, end);
  }

  private static BigDecimal part(BigDecimal total, Duration time, Instant start, Instant end) {
    return total
        .multiply(BigDecimal.valueOf(time.toMillis()))
        .divide(
            BigDecimal.valueOf(Math.max(1, Duration.between(start, end).toMillis())),
            MathContext.DECIMAL128);
  }
}
