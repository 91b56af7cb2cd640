package io.queuetally.schedulers.audit;

import io.queuetally.schemas.QueuePaths;
import io.queuetally.topology.figures.Hours;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Sets history's usage by user and by queue beside a scheduler's charges. */
public final class UsageComparison {
  public enum By {
    USER,
    QUEUE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One figure of one user, or of one queue with its descendants. */
  public record Key(By by, String name, Hours figure) {}

  public enum Result {
    /** The scheduler's figure for the range is known exactly, and history has the same. */
    AGREES,
    /** History is outside all that the scheduler's accounting allows. */
    DIFFERS,
    /** The accounting allows history's figure, but others too. */
    UNPROVEN
  }

  /** Both sides are in the figure's hours. */
  public record Line(Key key, BigDecimal history, Bounds scheduler, Result result) {}

  private static final Comparator<Key> ORDER =
      Comparator.comparing(Key::by).thenComparing(Key::name).thenComparing(Key::figure);

  private final Map<Key, Bounds> strict = new HashMap<>();
  private final Map<Key, Bounds> lenient = new HashMap<>();
  private final List<Line> lines = new ArrayList<>();
  private int whole;
  private int crossing;
  private int running;
  private final boolean anyUserDiffers;

  /**
   * Compares every figure that is not zero on both sides.
   *
   * @param history hours in the range
   */
  public UsageComparison(Map<Key, BigDecimal> history, List<Charge> charges, AuditedRange range) {
    charges.forEach(charge -> add(charge, range));
    Set<Key> keys = new TreeSet<>(ORDER);
    keys.addAll(history.keySet());
    keys.addAll(strict.keySet());
    for (Key key : keys) {
      BigDecimal hours = history.getOrDefault(key, BigDecimal.ZERO);
      if (hours.signum() != 0 || strict.containsKey(key)) {
        lines.add(compare(key, hours));
      }
    }
    anyUserDiffers =
        lines.stream().anyMatch(line -> line.key.by == By.USER && line.result == Result.DIFFERS);
  }

  public List<Line> lines() {
    return List.copyOf(lines);
  }

  public long count(Result result) {
    return lines.stream().filter(line -> line.result == result).count();
  }

  /** How many applications the scheduler has an exact figure of for the range. */
  public int whole() {
    return whole;
  }

  /** How many finished ones cross an end of the range, with no way to split their totals there. */
  public int crossing() {
    return crossing;
  }

  /** How many still run, and have no way to split their totals at the range's end. */
  public int running() {
    return running;
  }

  /**
   * The lines that differ. Where the scheduler's figure is not exact, each has the nearest bound.
   */
  public List<Finding> findings() {
    return lines.stream().filter(line -> line.result == Result.DIFFERS).map(this::finding).toList();
  }

  private void add(Charge charge, AuditedRange range) {
    Bounds share = Bounds.strict(charge, BigDecimal.ONE, range);
    if (!share.equals(Bounds.ZERO) && !isIdle(charge)) {
      if (share.isExact()) {
        whole++;
      } else if (charge.end() == null) {
        running++;
      } else {
        crossing++;
      }
    }
    forEachKey(
        charge,
        key -> {
          BigDecimal total = charge.consumed().getOrDefault(key.figure.resource(), BigDecimal.ZERO);
          lenient.merge(key, Bounds.lenient(charge, total, range), Bounds::plus);
          if (total.signum() > 0 && !share.equals(Bounds.ZERO)) {
            strict.merge(key, Bounds.strict(charge, total, range), Bounds::plus);
          }
        });
  }

  private static boolean isIdle(Charge charge) {
    return charge.consumed().values().stream().allMatch(seconds -> seconds.signum() == 0);
  }

  private static void forEachKey(Charge charge, Consumer<Key> action) {
    for (Hours figure : Hours.values()) {
      action.accept(new Key(By.USER, charge.user(), figure));
      for (String path : QueuePaths.lineage(charge.queue())) {
        action.accept(new Key(By.QUEUE, path, figure));
      }
    }
  }

  private Line compare(Key key, BigDecimal hours) {
    BigDecimal seconds = hours.multiply(key.figure.seconds());
    Bounds exact = strict.getOrDefault(key, Bounds.ZERO);
    Bounds allowed = lenient.getOrDefault(key, Bounds.ZERO);
    if (exact.isExact() && exact.admits(seconds)) {
      return new Line(key, hours, exact.in(key.figure), Result.AGREES);
    } else if (allowed.admits(seconds)) {
      return new Line(key, hours, allowed.in(key.figure), Result.UNPROVEN);
    }
    return new Line(key, hours, (exact.isExact() ? exact : allowed).in(key.figure), Result.DIFFERS);
  }

  private Finding finding(Line line) {
    Bounds bounds = line.scheduler;
    boolean tooLow = line.history.compareTo(bounds.least()) < 0;
    BigDecimal nearest =
        tooLow ? bounds.least() : Objects.requireNonNullElse(bounds.most(), bounds.least());
    Key key = line.key;
    return new Finding(
        "usage",
        key.by.label() + " " + key.name + " " + key.figure.field(),
        nearest,
        line.history,
        cause(key, tooLow));
  }

  private String cause(Key key, boolean tooLow) {
    if (key.by == By.QUEUE && !anyUserDiffers) {
      return "no user's usage differs, so an application may have been moved: the scheduler books all of it to its last queue, and history to each in turn";
    }
    return tooLow
        ? "history lacks work that no collector reported, or that was cut off or collected without the scheduler's totals"
        : "history has work from another source under this cluster's name, or that was collected without the scheduler's totals";
  }
}
