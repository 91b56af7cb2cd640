package io.queuetally.topology.figures;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A series' changes, summed by step. A change of {@code d} at time {@code t} adds {@code d} to the
 * level and {@code d x (step end - t)} to its step's area, so changes may come in any order.
 */
public final class Timeline {

  /** The net change of the level within one step, and what that adds to the step's area. */
  public record Change(Amounts level, Amounts area) {
    boolean isEmpty() {
      return level.isEmpty() && area.isEmpty();
    }
  }

  private final long stepMillis;
  private final NavigableMap<Long, Change> steps = new TreeMap<>();
  private @Nullable Change recent;
  private long recentStart;

  public Timeline(long stepMillis) {
    this.stepMillis = stepMillis;
  }

  public long stepMillis() {
    return stepMillis;
  }

  /** Adds the amounts to the level from this time on, or with a sign of -1 takes them away. */
  public void change(long time, Amounts amounts, int sign) {
    Change change = at(time);
    change.level().add(amounts, sign);
    change.area().add(amounts, sign * (recentStart + stepMillis - time));
  }

  /** Adds one step of a timeline whose steps divide these, and which ends at {@code end}. */
  public void add(long end, Amounts level, Amounts area) {
    Change change = at(end - 1);
    change.level().add(level, 1);
    change.area().add(area, 1);
    if (recentStart + stepMillis != end) {
      change.area().add(level, recentStart + stepMillis - end);
    }
  }

  /** The sum of one or more timelines with the same steps. It may be one of them. */
  public static Timeline sum(List<Timeline> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    Timeline sum = new Timeline(parts.get(0).stepMillis);
    parts.forEach(sum::add);
    return sum;
  }

  /** Adds another timeline, whose steps divide these. */
  public void add(Timeline other) {
    addFrom(other, Long.MIN_VALUE, 0);
  }

  /** This timeline with the changes before a step moved to its start, where only levels matter. */
  public Timeline from(long start) {
    if (startsFrom(start)) {
      return this;
    }
    Timeline later = new Timeline(stepMillis);
    later.addFrom(this, start, start);
    return later;
  }

  /** Whether nothing has changed before this time. */
  public boolean startsFrom(long time) {
    return steps.lowerKey(time) == null;
  }

  /**
   * This timeline in steps that its own divide. It may be this very one.
   *
   * @param horizon earlier changes are too late for their own steps, but the later steps must
   *     continue from them, so they go to the start of the step before it
   */
  public Timeline inSteps(long coarseMillis, long horizon) {
    if (coarseMillis == stepMillis && startsFrom(horizon)) {
      return this;
    }
    Timeline coarse = new Timeline(coarseMillis);
    coarse.addFrom(this, horizon, horizon - coarseMillis);
    return coarse;
  }

  /** Adds another's steps from a start on, and the levels of its earlier ones at one time. */
  private void addFrom(Timeline other, long start, long earlierAt) {
    Amounts earlier = new Amounts();
    other.steps.forEach(
        (at, change) -> {
          if (at < start) {
            earlier.add(change.level(), 1);
          } else {
            add(at + other.stepMillis, change.level(), change.area());
          }
        });
    if (!earlier.isEmpty()) {
      change(earlierAt, earlier, 1);
    }
  }

  /** The steps in which something changed, by start. */
  public NavigableMap<Long, Change> steps() {
    recent = null;
    steps.values().removeIf(Change::isEmpty);
    return steps;
  }

  private Change at(long time) {
    if (recent == null || time < recentStart || time >= recentStart + stepMillis) {
      recentStart = time - Math.floorMod(time, stepMillis);
      recent =
          steps.computeIfAbsent(recentStart, start -> new Change(new Amounts(), new Amounts()));
    }
    return recent;
  }
}
