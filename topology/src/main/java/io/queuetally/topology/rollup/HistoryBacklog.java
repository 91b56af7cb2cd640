package io.queuetally.topology.rollup;

import io.queuetally.topology.batches.Batch;
import io.queuetally.topology.batches.Changes;
import io.queuetally.topology.figures.Section;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.figures.Timeline;
import io.queuetally.topology.history.FreeHistory;
import io.queuetally.topology.history.HistoryWriter;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.rules.EventRules;
import io.queuetally.topology.storage.Entry;
import io.queuetally.topology.storage.Format;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Out;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's changes that are not yet in history. A pass takes all of them, or the oldest of a
 * large backlog, so a busy series is written once for many changes. A pass may span many
 * transactions; its place is logged, so that a restart goes on with the next series.
 */
final class HistoryBacklog extends Entry {
  /**
   * The breakdown goes first. Readers take what a total has beyond it for history of the first
   * format, so a total must not run ahead while a pass is half written.
   */
  private static final Comparator<Series> PASS_ORDER =
      Comparator.<Series, Boolean>comparing(series -> series.section() != Section.USAGE)
          .thenComparing(Comparator.naturalOrder());

  /** A pass holds what it takes on the heap, and decodes some of it. */
  private static final long MOST_PASS_BYTES =
      Math.min(24 * 1024 * 1024, Runtime.getRuntime().maxMemory() / 128);

  /** A backlog that fills most of a pass. */
  static final long LARGE_BYTES = MOST_PASS_BYTES * 2 / 3;

  /**
   * All that waited when a pass began, which may take further passes to write. It is not logged.
   */
  private record Goal(long pass, long asOf) {}

  /** A span is at most five minutes, so a live source's batch has one or two. */
  private static final int BACKFILL_SPANS = 24;

  /** About how many of a batch's changes are decoded in the time that one step is written. */
  private static final int DECODES_A_STEP = 16;

  private final RolledCluster cluster;
  private final List<HeldChanges> waiting = new ArrayList<>();
  private final List<HeldChanges> inPass = new ArrayList<>();

  /** A task's batch may take back what its earlier ones booked, and so must not overtake them. */
  private final Map<Integer, Long> orderBySource = new TreeMap<>();

  private long waitingBytes;
  private long waitingHeapBytes;

  private boolean backfillWaits;
  private long passNumber;
  private boolean passing;
  private boolean passHasBackfill;
  private FreeHistory.Times lastPass = FreeHistory.Times.NONE;
  private FreeHistory.Times thisPass = FreeHistory.Times.NONE;
  private long passThrough;
  private long coveredPass;
  private @Nullable Goal goal;
  private @Nullable Series lastWritten;

  /** The rows that the pass has yet to write, each with the series that add up to it. */
  private @Nullable NavigableMap<Series, List<BookedSteps>> remaining;

  HistoryBacklog(RolledCluster cluster) {
    this.cluster = cluster;
  }

  /** Marks where a source's next batch begins. A pass takes all of its parts, or none. */
  void beginBatch(int source, long arrival) {
    orderBySource.merge(source, arrival, (last, next) -> Math.max(last + 1, next));
    cluster.journal.touch(this);
  }

  void add(int source, Changes changes) {
    if (changes.bytes() > 0) {
      keep(
          HeldChanges.hold(
              cluster, passNumber + 1, orderBySource.getOrDefault(source, 0L), changes));
    }
  }

  long waitingBytes() {
    return waitingBytes;
  }

  long waitingHeapBytes() {
    return waitingHeapBytes;
  }

  /** Whether some of what waits is from a batch that spanned hours. */
  boolean holdsBackfill() {
    return backfillWaits;
  }

  /** Whether enough of the events that had arrived by this time wait to fill most of a pass. */
  boolean fillsPass(long arrival) {
    return waitingBytes > LARGE_BYTES
        && waiting.stream()
                .filter(held -> held.order <= arrival)
                .mapToLong(held -> held.bytes)
                .sum()
            > LARGE_BYTES;
  }

  void noteActivity(List<Batch.Span> spans) {
    backfillWaits |= spans.size() > BACKFILL_SPANS;
  }

  boolean isPassing() {
    return passing;
  }

  /** The number of the latest pass that has begun. */
  long passNumber() {
    return passNumber;
  }

  /** All that waited when this pass began has been written. */
  long coveredPass() {
    return coveredPass;
  }

  /** The cluster's clock when the latest pass began. */
  long passAsOf() {
    return thisPass.asOf();
  }

  /** Begins a pass through the changes whose events had arrived by this time, or the oldest. */
  void beginPass(long asOf, long through) {
    List<HeldChanges> all = new ArrayList<>(waiting);
    all.sort(Comparator.comparingLong(held -> held.order));
    long cut = through;
    long bytes = 0;
    for (HeldChanges held : all) {
      bytes += held.bytes;
      cut = bytes > MOST_PASS_BYTES ? Math.min(cut, held.order) : cut;
    }
    passNumber++;
    passing = true;
    passHasBackfill = backfillWaits;
    lastPass = thisPass;
    thisPass = new FreeHistory.Times(asOf, cluster.bounds.capacityKnownFrom());
    cluster.advanceHorizons(asOf);
    goal = goal == null ? new Goal(passNumber, asOf) : goal;
    passThrough = all.isEmpty() || all.get(all.size() - 1).order <= cut ? Long.MAX_VALUE : cut;
    backfillWaits &= passThrough != Long.MAX_VALUE;
    waiting.clear();
    waitingBytes = 0;
    waitingHeapBytes = 0;
    all.forEach(this::keep);
    cluster.journal.touch(this);
  }

  /** Works on about this many steps of the pass, and returns on how many. */
  int advance(HistoryWriter writer, long revision, int budget) {
    if (remaining == null) {
      remaining = fanOut(writer.finest());
    }
    int spent = 0;
    while (spent < budget && !remaining.isEmpty()) {
      Map.Entry<Series, List<BookedSteps>> next = remaining.firstEntry();
      // A backfill's changes seldom share a step, so merging them would only fill the heap.
      if (next.getValue().size() > 1 && !passHasBackfill) {
        spent += merge(next.getValue(), budget - spent);
        if (spent >= budget) {
          break;
        }
      }
      remaining.pollFirstEntry();
      Timeline sum = new Timeline(Resolution.MINUTE.millis());
      next.getValue().forEach(steps -> steps.addTo(sum));
      spent += write(writer, revision, next.getKey(), sum.from(cluster.bounds.cut));
      lastWritten = next.getKey();
    }
    if (remaining.isEmpty()) {
      finishPass();
    }
    cluster.journal.touch(this);
    return spent;
  }

  /** A total sums every series, which may take several turns. Returns how much budget it used. */
  private static int merge(List<BookedSteps> parts, int budget) {
    int decoded = 0;
    for (int at = 0; at < parts.size() && decoded < budget * DECODES_A_STEP; at++) {
      decoded += parts.get(at).merge();
    }
    return decoded / DECODES_A_STEP;
  }

  private int write(HistoryWriter writer, long revision, Series series, Timeline changes) {
    HistoryBounds bounds = cluster.bounds;
    AtomicInteger spent = new AtomicInteger(1);
    BiConsumer<Series, Timeline> write =
        (to, timeline) ->
            spent.addAndGet(
                writer.write(cluster.name, revision, passAsOf(), bounds.horizons, to, timeline));
    if (series.section() != Section.PARTITIONS) {
      write.accept(series, changes);
      return spent.get();
    }
    FreeHistory free = new FreeHistory(cluster.name, cluster.steps());
    Series whole = Series.of(Section.PARTITIONS, EventRules.ALL);
    if (bounds.freeSeededAt != 0) {
      free.seedWhole(
          bounds.freeSeededAt,
          () -> writer.closing(cluster.name, whole),
          () ->
              partitions()
                  .filter(one -> !one.equals(whole))
                  .map(one -> writer.closing(cluster.name, one)));
      free.seed(series.name(), bounds.freeSeededAt, () -> writer.closing(cluster.name, series));
    }
    write.accept(series, changes);
    Consumer<Timeline> toWhole = deltas -> write.accept(whole, deltas);
    Consumer<Timeline> toBoth =
        deltas -> {
          if (!deltas.steps().isEmpty()) {
            write.accept(series, deltas);
            // Written together, since either alone may take the whole below zero.
            List<Timeline> parts = new ArrayList<>(List.of(deltas));
            Timeline sums = FreeHistory.asChangesOfWhole(deltas);
            spent.addAndGet(
                free.revise(
                    whole.name(), sums, bounds.freeFloor(), thisPass, thisPass, parts::add));
            toWhole.accept(Timeline.sum(parts));
          }
        };
    int minutes =
        free.revise(
            series.name(),
            changes,
            bounds.freeFloor(),
            lastPass,
            thisPass,
            series.equals(whole) ? toWhole : toBoth);
    return spent.get() + minutes;
  }

  /** Those that have a row or any minutes of free capacity. */
  private Stream<Series> partitions() {
    return Stream.concat(
            cluster.rows.partitions().stream(),
            new FreeHistory(cluster.name, cluster.steps()).partitions().stream())
        .distinct()
        .map(name -> Series.of(Section.PARTITIONS, name));
  }

  private void finishPass() {
    inPass.forEach(HeldChanges::delete);
    inPass.clear();

    passing = false;
    lastWritten = null;
    remaining = null;
    Goal reached = passThrough == Long.MAX_VALUE ? new Goal(passNumber, passAsOf()) : goal;
    if (reached != null && waiting.stream().noneMatch(held -> held.pass <= reached.pass)) {
      goal = null;
      coveredPass = reached.pass;
      cluster.historyReached(reached.asOf);
    }
  }

  private NavigableMap<Series, List<BookedSteps>> fanOut(Resolution finest) {
    Map<Series, BookedSteps> booked = new HashMap<>();
    for (HeldChanges held : inPass) {
      held.changes()
          .forEachSeries(
              finest,
              (series, steps) ->
                  booked.computeIfAbsent(series, absent -> new BookedSteps()).add(steps));
    }
    Map<Series, List<BookedSteps>> rows = new HashMap<>();
    booked.forEach(
        (series, steps) -> {
          for (Series row : series.fullRows()) {
            rows.computeIfAbsent(row, absent -> new ArrayList<>()).add(steps);
          }
        });
    // What a partition has free depends on the clock and the first node too.
    partitions().forEach(one -> rows.putIfAbsent(one, List.of(new BookedSteps())));
    NavigableMap<Series, List<BookedSteps>> sorted = new TreeMap<>(PASS_ORDER);
    sorted.putAll(rows);
    return lastWritten == null ? sorted : sorted.tailMap(lastWritten, false);
  }

  void deleteAll() {
    waiting.forEach(HeldChanges::delete);
    inPass.forEach(HeldChanges::delete);
    cluster.journal.delete(this);
  }

  HeldChanges keep(HeldChanges held) {
    if (passing && held.pass <= passNumber && held.order <= passThrough) {
      inPass.add(held);

    } else {
      waiting.add(held);
      waitingBytes += held.bytes;
      waitingHeapBytes += held.heapBytes();
    }
    return held;
  }

  @Override
  protected int kind() {
    return RollUpEntries.HISTORY_PASS;
  }

  @Override
  protected void write(Out out) {
    out.number(cluster.reference()).number(passNumber).flag(passing).number(passAsOf());
    out.number(passThrough).number(orderBySource.size());
    orderBySource.forEach((source, order) -> out.number(source).number(order));
    out.flag(lastWritten != null);
    if (lastWritten != null) {
      lastWritten.write(out);
    }
    out.number(thisPass.knownFrom()).number(lastPass.asOf()).number(lastPass.knownFrom());
  }

  Entry restore(In in) {
    passNumber = in.number();
    passing = in.flag();
    long asOf = in.number();
    passThrough = in.number();
    for (int left = in.count(); left > 0; left--) {
      orderBySource.put(in.small(), in.number());
    }
    lastWritten = in.flag() ? Series.read(in) : null;
    thisPass =
        new FreeHistory.Times(asOf, in.version() == Format.FIRST ? Long.MAX_VALUE : in.number());
    if (in.version() > Format.FIRST) {
      lastPass = new FreeHistory.Times(in.number(), in.number());
    }
    return this;
  }
}
