package io.queuetally.topology.history;

import static java.util.Objects.requireNonNull;

import io.queuetally.topology.figures.Amounts;
import io.queuetally.topology.figures.Figure;
import io.queuetally.topology.figures.FreeCapacity;
import io.queuetally.topology.figures.Measure;
import io.queuetally.topology.figures.Timeline;
import io.queuetally.topology.rules.EventRules;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Out;
import io.queuetally.topology.storage.SortedStore;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was available and overcommitted in a cluster's partitions. Both stop at zero, so they cannot
 * be summed from changes as the other figures are. Instead each partition's free capacity is kept
 * by the minute for as long as any step is, and what a change does to those two is worked out
 * there.
 *
 * <p>The row {@code *} gets what each partition does. It has minutes of its own too, whose results
 * correct that sum for the time in which the cluster has shared nodes.
 */
public final class FreeHistory {
  private static final Resolution MINUTE = Resolution.MINUTE;
  private static final int PAGE = 5000;

  private static final Map<Figure, Figure> SUMS =
      Map.of(
          Figure.AVAILABLE,
          Figure.AVAILABLE_IN_PARTITIONS,
          Figure.OVERCOMMITTED,
          Figure.OVERCOMMITTED_IN_PARTITIONS);
  private static final Set<Figure> SUM_FIGURES = EnumSet.copyOf(SUMS.values());

  /**
   * The times that bear on the result.
   *
   * @param asOf the cluster's clock; the rest of its minute has not happened yet
   * @param knownFrom before this, nothing is available or overcommitted
   */
  public record Times(long asOf, long knownFrom) {
    /** Before any pass. */
    public static final Times NONE = new Times(0, Long.MAX_VALUE);
  }

  private final String cluster;
  private final SortedStore store;

  public FreeHistory(String cluster, SortedStore store) {
    this.cluster = cluster;
    this.store = store;
  }

  /** Those that have any minutes. */
  public List<String> partitions() {
    List<String> names = new ArrayList<>();
    for (int found = -1; found < names.size(); ) {
      found = names.size();
      byte[] from =
          names.isEmpty() ? prefix().toBytes() : key(names.get(found - 1), Long.MAX_VALUE);
      store.scan(
          from,
          end(),
          (key, value) -> {
            In in = new In(key);
            in.skip(prefix().size());
            names.add(in.text());
            return false;
          });
    }
    return names;
  }

  /** Begins a partition that has no minutes yet at the level that its series has reached. */
  public void seed(String partition, long before, Supplier<Amounts> closing) {
    if (lastBefore(partition, Long.MAX_VALUE) == null) {
      Amounts reached = closing.get();
      Amounts level = inputs(reached).add(reached.only(Figure::stopsAtZero), 1);
      store.put(
          key(partition, before - MINUTE.millis()), Step.flat(level, MINUTE).toBytes(new Out()));
    }
  }

  /** As {@link #seed}, for {@code *}. Call it before any partition's steps are written. */
  public void seedWhole(
      long before, Supplier<Amounts> closing, Supplier<Stream<Amounts>> partitions) {
    seed(
        EventRules.ALL,
        before,
        () -> {
          Amounts sum = new Amounts();
          partitions.get().forEach(one -> sum.add(one.only(Figure::stopsAtZero), 1));
          return closing.get().copy().add(sum, -1).add(asSums(sum), 1);
        });
  }

  /** What a partition's results are as changes of {@code *}. */
  public static Timeline asChangesOfWhole(Timeline results) {
    Timeline changes = new Timeline(MINUTE.millis());
    results
        .steps()
        .forEach(
            (start, change) ->
                changes.add(
                    start + MINUTE.millis(), asSums(change.level()), asSums(change.area())));
    return changes;
  }

  /**
   * Adds a partition's changes, and gives those of what is available and overcommitted, a page at a
   * time. Returns how many minutes it revised.
   *
   * @param floor nothing before this minute is revised, or kept
   */
  public int revise(
      String partition,
      Timeline changes,
      long floor,
      Times before,
      Times now,
      Consumer<Timeline> results) {
    NavigableMap<Long, Timeline.Change> due = new TreeMap<>();
    changes
        .from(floor)
        .steps()
        .forEach(
            (start, change) -> {
              if (!inputs(change.level()).isEmpty() || !inputs(change.area()).isEmpty()) {
                due.put(start, change);
              }
            });
    long from = Math.max(floor, MINUTE.startOf(before.asOf));
    if (before.knownFrom != now.knownFrom) {
      from =
          Math.max(
              floor, Math.min(from, MINUTE.startOf(Math.min(before.knownFrom, now.knownFrom))));
    }
    long timesMatterFrom = from;
    from = due.isEmpty() ? from : Math.min(from, due.firstKey());
    // A step begins wherever the result may change although the free capacity does not.
    for (long time : new long[] {now.knownFrom, floor}) {
      if (time != 0 && time >= from && time <= now.asOf) {
        due.putIfAbsent(MINUTE.startOf(time), new Timeline.Change(new Amounts(), new Amounts()));
      }
    }

    Sweep sweep = new Sweep(partition, now, lastBefore(partition, from));
    int revised = 0;
    for (boolean more = true; more; ) {
      NavigableMap<Long, byte[]> page = new TreeMap<>();
      store.scan(
          key(partition, from),
          key(partition, Long.MAX_VALUE),
          (key, value) -> page.put(StepKey.startOf(key), value) == null && page.size() < PAGE);
      more = page.size() == PAGE;
      long until = more ? page.lastKey() + 1 : Long.MAX_VALUE;
      Set<Long> starts = new TreeSet<>(page.keySet());
      starts.addAll(due.subMap(from, until).keySet());
      Timeline deltas = new Timeline(MINUTE.millis());
      for (long start : starts) {
        if (start >= timesMatterFrom || due.containsKey(start) || sweep.isShifted()) {
          sweep.revise(start, page.get(start), due.get(start), deltas);
          revised++;
        } else {
          sweep.pass(requireNonNull(page.get(start)));
        }
      }
      results.accept(deltas);

      from = until;
    }
    prune(partition, floor);
    return revised;
  }

  /** Deletes up to this many minutes, and returns how many. */
  public int delete(int most) {
    List<byte[]> keys = new ArrayList<>();
    store.scan(prefix().toBytes(), end(), (key, value) -> keys.add(key) && keys.size() < most);
    keys.forEach(key -> store.put(key, null));
    return keys.size();
  }

  public void copy(BiConsumer<byte[], byte[]> to) {
    store.scan(
        prefix().toBytes(),
        end(),
        (key, value) -> {
          to.accept(key, value);
          return true;
        });
  }

  /** The last minute before the floor stays, since later ones continue its level. */
  private void prune(String partition, long floor) {
    List<byte[]> keys = new ArrayList<>();
    if (floor > 0) {
      store.scan(
          key(partition, 0),
          key(partition, floor - 1),
          (key, value) -> keys.add(key) && keys.size() < PAGE);
    }
    keys.subList(0, Math.max(0, keys.size() - 1)).forEach(key -> store.put(key, null));
  }

  private @Nullable Step lastBefore(String partition, long start) {
    List<byte[]> found = new ArrayList<>();
    if (start > 0) {
      store.scanBack(
          key(partition, 0), key(partition, start - 1), (key, value) -> !found.add(value));
    }
    return found.isEmpty() ? null : Step.read(found.get(0));
  }

  /** What the results are worked out from. */
  private static Amounts inputs(Amounts all) {
    return all.onlyMeasures(
        measure -> FreeCapacity.dependsOn(measure) || SUM_FIGURES.contains(measure.figure()));
  }

  private static Amounts asSums(Amounts results) {
    Amounts sums = new Amounts();
    SUMS.forEach(
        (figure, sum) ->
            results
                .resources(figure)
                .forEach((resource, amount) -> sums.add(Measure.of(sum, resource), amount)));
    return sums;
  }

  private static Amounts results(String partition, Amounts inputs) {
    Amounts results = new Amounts();
    if (!partition.equals(EventRules.ALL)) {
      FreeCapacity.split(inputs, results::add);
    } else if (FreeCapacity.hasSharedNodes(inputs)) {
      FreeCapacity.splitWhole(inputs, results::add);
      SUMS.forEach(
          (figure, sum) ->
              inputs
                  .resources(sum)
                  .forEach(
                      (resource, amount) ->
                          results.add(Measure.of(figure, resource), amount.negate())));
    }
    return results;
  }

  /** Apart from all steps, whose keys begin with the length of a name. */
  private Out prefix() {
    return new Out().number(-2).text(cluster);
  }

  private byte[] end() {
    // Above every partition: a length is an even number, so its first byte is never 0xFF.
    return prefix().number(-8192).toBytes();
  }

  private byte[] key(String partition, long start) {
    return StepKey.timed(prefix().text(partition).toBytes(), start);
  }

  /** Goes through one partition's minutes in order. */
  private final class Sweep {
    private final String partition;
    private final byte[] prefix;
    private final Times times;
    private final Amounts shift = new Amounts();
    private final Out spare = new Out();
    private Supplier<Amounts> oldLevel;
    private Amounts lastDelta = new Amounts();

    Sweep(String partition, Times times, @Nullable Step previous) {
      this.partition = partition;
      this.prefix = prefix().text(partition).toBytes();
      this.times = times;
      oldLevel = previous == null ? Amounts::new : previous::closing;
    }

    /** Whether the minutes so far have changed the level at which the next one begins. */
    boolean isShifted() {
      return !shift.isEmpty() || !lastDelta.isEmpty();
    }

    /** Goes past a minute that stays as it is, without decoding it. */
    void pass(byte[] stored) {
      oldLevel = () -> Step.read(stored).closing();
    }

    void revise(
        long start, byte @Nullable [] stored, Timeline.@Nullable Change change, Timeline deltas) {
      Step old = stored == null ? Step.flat(oldLevel.get(), MINUTE) : Step.read(stored);
      oldLevel = old::closing;
      Amounts area = inputs(old.area()).add(shift, MINUTE.millis());
      if (change != null) {
        area.add(inputs(change.area()), 1);
        shift.add(inputs(change.level()), 1);
      }
      Amounts closing = inputs(old.closing()).add(shift, 1);

      long end = start + MINUTE.millis();
      Amounts level = times.knownFrom >= end ? new Amounts() : results(partition, closing);
      Amounts within;
      if (times.knownFrom > start) {
        // The minute's area has time without a known capacity in it, so its last level stands in.
        // The partitions' sums are taken as written, since they may not know of that time yet.
        Amounts known =
            new Amounts()
                .add(
                    closing.only(figure -> !SUM_FIGURES.contains(figure)),
                    Math.max(0, end - times.knownFrom));
        within = results(partition, known.add(area.only(SUM_FIGURES::contains), 1));
      } else {
        long unseen = Math.min(MINUTE.millis(), Math.max(0, end - times.asOf));
        within = results(partition, area.copy().add(closing, -unseen)).add(level, unseen);
      }

      Amounts delta = level.copy().add(old.closing().only(Figure::stopsAtZero), -1);
      Amounts areaDelta =
          within
              .copy()
              .add(old.area().only(Figure::stopsAtZero), -1)
              .add(lastDelta, -MINUTE.millis());
      deltas.add(end, delta.copy().add(lastDelta, -1), areaDelta);
      lastDelta = delta;
      Step next = new Step(area.add(within, 1), closing.add(level, 1));
      if (stored == null
          || !next.area().sameAs(old.area())
          || !next.closing().sameAs(old.closing())) {
        store.put(StepKey.timed(prefix, start), next.toBytes(spare));
      }
    }
  }
}
