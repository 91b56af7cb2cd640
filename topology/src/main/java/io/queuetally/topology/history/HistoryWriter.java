package io.queuetally.topology.history;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.ResultTopic;
import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.figures.Timeline;
import io.queuetally.topology.storage.Out;
import io.queuetally.topology.storage.ResultSink;
import io.queuetally.topology.storage.SortedStore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Adds changes to the stored steps of every resolution, and publishes the steps that they alter.
 */
public final class HistoryWriter {
  private record StoredStep(long start, Step step) {}

  private final HistorySettings settings;
  private final long epoch;
  private final SortedStore store;
  private final ResultSink results;
  private final Out spare = new Out();

  public HistoryWriter(
      HistorySettings settings, long epoch, SortedStore store, ResultSink results) {
    this.settings = settings;
    this.epoch = epoch;
    this.store = store;
    this.results = results;
  }

  public Resolution finest() {
    return requireNonNull(settings.finest());
  }

  /** The level at which a series goes on. */
  public Amounts closing(String cluster, Series series) {
    StepKey end = new StepKey(cluster, finest(), series, Long.MAX_VALUE);
    StoredStep last = storedFromJustBefore(end.encoder(), end.start()).peekLast();
    return last == null ? new Amounts() : last.step.closing();
  }

  void put(StepKey key, Step step, long revision, long asOf) {
    put(key, key.encoder(), step, revision, asOf);
  }

  private void put(StepKey key, StepKey.Encoder keys, Step step, long revision, long asOf) {
    store.put(keys.stored(key.start()), step.toBytes(spare));
    results.put(
        ResultTopic.HISTORY,
        keys.published(key.start()),
        key.cluster(),
        step.toRecord(key, epoch, revision, asOf));
  }

  /**
   * Returns how many steps it read or wrote.
   *
   * @param horizons the resolutions to write, finest first, each with the start of its oldest step
   * @param changes in steps that divide those resolutions'
   */
  public int write(
      String cluster,
      long revision,
      long asOf,
      Map<Resolution, Long> horizons,
      Series series,
      Timeline changes) {
    Timeline fine = changes;
    int visited = 0;
    for (Map.Entry<Resolution, Long> kept : horizons.entrySet()) {
      Resolution resolution = kept.getKey();
      long horizon = kept.getValue();
      Timeline coarse = fine.inSteps(resolution.millis(), horizon);
      NavigableMap<Long, Timeline.Change> steps = coarse.steps();
      if (!steps.isEmpty()) {
        visited +=
            revise(
                new StepKey(cluster, resolution, series, steps.firstKey()),
                steps,
                horizon,
                revision,
                asOf);
        // Where no change has lost its time, the next resolution can start from these fewer steps.
        fine = fine.startsFrom(horizon) ? coarse : fine;
      }
    }
    return visited;
  }

  /** A change alters its own step, and shifts every later one. */
  private int revise(
      StepKey first,
      NavigableMap<Long, Timeline.Change> changes,
      long horizon,
      long revision,
      long asOf) {
    StepKey.Encoder keys = first.encoder();
    Deque<StoredStep> stored = storedFromJustBefore(keys, first.start());
    Amounts oldLevel =
        !stored.isEmpty() && stored.element().start < first.start()
            ? stored.remove().step.closing()
            : new Amounts();
    Amounts shift = new Amounts();
    Iterator<Map.Entry<Long, Timeline.Change>> later = changes.entrySet().iterator();
    Map.Entry<Long, Timeline.Change> next = later.next();
    int visited = 0;
    for (; next != null || !stored.isEmpty(); visited++) {
      long start =
          Math.min(
              next == null ? Long.MAX_VALUE : next.getKey(),
              stored.isEmpty() ? Long.MAX_VALUE : stored.element().start);
      Step step;
      if (!stored.isEmpty() && stored.element().start == start) {
        step = stored.remove().step;
        oldLevel = step.closing().copy();
      } else {
        step = Step.flat(oldLevel, first.resolution());
      }
      step.area().add(shift, first.resolution().millis());
      if (next != null && next.getKey() == start) {
        step.area().add(next.getValue().area(), 1);
        shift.add(next.getValue().level(), 1);
        next = later.hasNext() ? later.next() : null;
      } else if (shift.isEmpty()) {
        continue;
      }
      step.closing().add(shift, 1);
      // Before the horizon, changes have lost their times, so only the level is known.
      step = start < horizon ? Step.flat(step.closing(), first.resolution()) : step;
      put(first.at(start), keys, step, revision, asOf);
    }
    return visited;
  }

  /** Oldest first. */
  private Deque<StoredStep> storedFromJustBefore(StepKey.Encoder keys, long first) {
    Deque<StoredStep> stored = new ArrayDeque<>();
    store.scanBack(
        keys.stored(0),
        keys.stored(Long.MAX_VALUE),
        (key, value) -> {
          stored.addFirst(new StoredStep(StepKey.startOf(key), Step.read(value)));
          // A stored first step already holds all that came before it.
          return stored.element().start > first;
        });
    return stored;
  }

  /** Deletes up to this many of a cluster's steps, and returns how many. */
  public int delete(String cluster, int most) {
    List<StepKey> keys = new ArrayList<>();
    store.scan(
        StepKey.before(cluster),
        StepKey.after(cluster),
        (key, value) -> keys.add(StepKey.read(key)) && keys.size() < most);
    keys.forEach(key -> delete(key, 0));
    return keys.size() < most
        ? keys.size() + new FreeHistory(cluster, store).delete(most - keys.size())
        : most;
  }

  void delete(StepKey key, long revision) {
    store.put(key.toBytes(), null);
    results.delete(
        ResultTopic.HISTORY, key.encoder().published(key.start()), key.cluster(), revision);
  }

  public Pruning pruning(String cluster) {
    return new Pruning(cluster);
  }

  /**
   * Goes through a cluster's series once for each hour of its clock. It may start over at any time.
   */
  public final class Pruning {
    private final String cluster;
    private long prunedHour;
    private byte @Nullable [] cursor;

    private Pruning(String cluster) {
      this.cluster = cluster;
    }

    /** Returns how much of the budget it used. */
    public int advance(long earliest, long asOf, long revision, int budget) {
      if (cursor == null && Resolution.HOUR.startOf(asOf) > prunedHour) {
        prunedHour = Resolution.HOUR.startOf(asOf);
        cursor = StepKey.before(cluster);
      }
      int spent = 0;
      while (cursor != null && spent < budget) {
        spent += 1 + pruneNextSeries(cursor, earliest, asOf, revision);
      }
      return spent;
    }

    private int pruneNextSeries(byte[] from, long earliest, long asOf, long revision) {
      List<StepKey> expired = new ArrayList<>();
      AtomicBoolean continued = new AtomicBoolean();
      cursor = null;
      store.scan(
          from,
          StepKey.after(cluster),
          (bytes, value) -> {
            StepKey key = StepKey.read(bytes);
            long horizon = settings.horizon(key.resolution(), asOf);
            if (cursor == null && horizon <= key.resolution().startOf(earliest)) {
              // The cluster is too young for any series to have lost a step of this size.
              cursor = StepKey.after(cluster, key.resolution());
              return false;
            }
            byte[] seriesEnd = key.at(Long.MAX_VALUE).toBytes();
            cursor = cursor == null ? seriesEnd : cursor;
            boolean due = Arrays.equals(cursor, seriesEnd) && key.start() < horizon;
            if (due) {
              expired.add(key);
              continued.set(!Step.read(value).closing().isEmpty());
            }
            return due;
          });
      // The last expired step stays while later ones continue its level.
      expired
          .subList(0, expired.size() - (continued.get() ? 1 : 0))
          .forEach(key -> delete(key, revision));
      return expired.size();
    }
  }
}
