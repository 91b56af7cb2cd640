package io.queuetally.topology.rollup;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.Written;
import io.queuetally.topology.batches.Batch;
import io.queuetally.topology.batches.Changes;
import io.queuetally.topology.batches.Milestones;
import io.queuetally.topology.batches.StageSettings;
import io.queuetally.topology.figures.HeapBudget;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.storage.Entry;
import io.queuetally.topology.storage.Format;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Journal;
import io.queuetally.topology.storage.Out;
import io.queuetally.topology.storage.ResultSink;
import io.queuetally.topology.storage.SortedStore;
import java.time.Instant;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One cluster in the second stage: its rows, its clock and its revisions. */
final class RolledCluster extends Entry {
  /** Stands in for a task as the source of the changes to silences, which keep their own order. */
  private static final int SILENCES = -1;

  final String name;
  final Rows rows;
  final Silences silences;
  final HistoryBacklog backlog;

  final LaggingTasks lagging = new LaggingTasks();
  final Journal journal;

  final HistoryBounds bounds;

  private final @Nullable SortedStore steps;
  private final StageSettings settings;
  private final Map<String, Written> written = new TreeMap<>();

  /** The tasks that are in the middle of a batch of several parts. */
  private final BitSet incomplete = new BitSet();

  private long revision;
  private long asOf;
  private long earliest;
  private long lastArrival;
  private long historyAsOf;
  private long late;
  private long rejected;
  private long expiredAds;

  /** Read in the first format, and not yet given what that lacks. */
  private boolean ofFirstFormat;

  private boolean changed;

  RolledCluster(
      String name,
      long revision,
      Journal journal,
      HeapBudget budget,
      @Nullable SortedStore steps,
      StageSettings settings) {
    this.steps = steps;
    this.name = name;
    this.revision = revision;
    this.journal = journal;
    this.settings = settings;
    this.rows = new Rows(this, journal, budget.open(name));
    this.silences = new Silences(this, journal);
    this.backlog = new HistoryBacklog(this);
    this.bounds = new HistoryBounds(settings.history());
  }

  void apply(Batch batch, long now) {
    change();
    boolean firstPart = !incomplete.get(batch.task());
    incomplete.set(batch.task(), !batch.last());
    batch
        .changes()
        .forEachNetChange(
            (series, change) -> {
              if (!change.isEmpty()) {
                rows.change(series, change);
              }
            });
    for (Batch.Span span : batch.activity()) {
      earliest = asOf == 0 ? span.first() : Math.min(earliest, span.first());
      asOf = Math.max(asOf, span.last());
    }
    bounds.milestones = bounds.milestones.earlier(batch.milestones());
    earliest = Math.max(bounds.cut, Math.min(earliest, bounds.milestones.work()));
    List<Changes> silent = silences.hear(batch.activity(), earliest);
    if (settings.history().finest() != null) {
      if (firstPart) {
        backlog.beginBatch(batch.task(), batch.meanArrival());
      }
      backlog.add(batch.task(), batch.changes());
      backlog.noteActivity(batch.activity());
      backlog.beginBatch(SILENCES, batch.meanArrival());
      silent.forEach(changes -> backlog.add(SILENCES, changes));
      if (!batch.activity().isEmpty()) {
        lagging.hear(batch.task(), batch.meanArrival(), now);
      }
    }
    expiredAds += batch.expiredAds();
    lastArrival = Math.max(lastArrival, batch.lastArrival());
    late += batch.late();
    rejected += batch.rejected();
  }

  /** Whether its sums are those of whole batches, and so may be shown. */
  boolean isWhole() {
    return incomplete.isEmpty();
  }

  /** Stops waiting for the rest of any batch, which a rebuild has found to be lost. */
  void takeAsWhole() {
    incomplete.clear();
  }

  long revision() {
    return revision;
  }

  long asOf() {
    return asOf;
  }

  long historyAsOf() {
    return historyAsOf;
  }

  long earliest() {
    return earliest;
  }

  /** Gives up the steps that are too old while its clock reads this. */
  void advanceHorizons(long clock) {
    if (bounds.advance(clock)) {
      change();
    }
  }

  /** Call it once all of its entries are loaded. */
  void loaded() {
    if (ofFirstFormat) {
      // Events that were fresh when they arrived came from a live source.
      silences.inherit(earliest, asOf, lastArrival - asOf < Resolution.HOUR.millis());
      if (!rows.partitions().isEmpty()) {
        bounds.milestones = new Milestones(Milestones.NEVER, earliest, Milestones.NEVER);
      }
      bounds.beginFreeCapacity(backlog.passAsOf());
      change();
    }
    // Steps may be kept for a shorter time than at the last start.
    advanceHorizons(backlog.passAsOf());
  }

  void cutBefore(long time) {
    bounds.cutBefore(Math.min(time, asOf));
    earliest = Math.max(earliest, bounds.cut);
    change();
  }

  void cutFinished() {
    bounds.cutting = false;
    change();
  }

  /** Takes over the clocks and counts of a revision that another epoch published. */
  void continueFrom(ClusterRevision last) {
    revision = last.getRevision();
    asOf = millis(last.getAsOf());
    earliest = millis(last.getEarliest());
    lastArrival = millis(last.getLastArrival());
    late = last.getLate();
    rejected = last.getRejected();
    expiredAds = last.getExpiredAds();
    silences.inherit(earliest, asOf, !last.getImported());
    long node = last.getCapacityFrom() == null ? Milestones.NEVER : millis(last.getCapacityFrom());
    bounds.milestones =
        new Milestones(Milestones.NEVER, node, node > earliest ? earliest : Milestones.NEVER);
    bounds.freeFrom = millis(last.getFreeFrom());
    if (last.getFreeFrom() == null) {
      bounds.milestones = new Milestones(Milestones.NEVER, earliest, Milestones.NEVER);
      bounds.beginFreeCapacity(asOf);
    }
    bounds.horizons.replaceAll(
        (resolution, horizon) -> {
          long from = millis(last.getHistoryFrom().get(resolution.label()));
          return from > earliest ? from : horizon;
        });
    change();
  }

  private static long millis(@Nullable Instant time) {
    return time == null ? 0 : time.toEpochMilli();
  }

  /** Whether anything has happened to it that history lacks. */
  boolean historyLags() {
    return backlog.waitingBytes() > 0 || asOf > historyAsOf;
  }

  /** Only while history is kept. */
  SortedStore steps() {
    return requireNonNull(steps);
  }

  void historyReached(long time) {
    historyAsOf = time;
    change();
  }

  /** Publishes a revision if there is anything to say. */
  void publish(ResultSink results, boolean prune, long now) {
    if (!isWhole() || (!changed && !prune)) {
      return;
    }
    Revision next = new Revision(results, name, settings.epoch(), revision + 1);
    rows.publish(next, asOf, now);
    if (prune) {
      rows.prune(next, settings.limits().rows(), asOf, now);
    }
    if (changed || !next.records().isEmpty()) {
      revision++;
      changed = false;
      next.records()
          .forEach(
              (topic, records) -> written.put(topic.baseName(), new Written(revision, records)));
      results.put(ResultTopic.CLUSTERS, ResultKeys.encode(name), name, toRecord());
      journal.touch(this);
    }
  }

  /** Deletes its rows and itself, in a last revision. */
  void delete(ResultSink results) {
    Revision last = new Revision(results, name, settings.epoch(), ++revision);
    rows.deleteAll(last);
    rows.release();
    last.delete(ResultTopic.CLUSTERS, ResultKeys.encode(name));
    silences.deleteAll();
    backlog.deleteAll();
    journal.delete(this);
  }

  ClusterRevision toRecord() {
    Map<String, Instant> historyFrom = new LinkedHashMap<>();
    if (historyAsOf != 0) {
      bounds.horizons.forEach(
          (resolution, horizon) ->
              historyFrom.put(
                  resolution.label(),
                  Instant.ofEpochMilli(Math.max(resolution.startOf(earliest), horizon))));
    }
    return new ClusterRevision(
        name,
        settings.epoch(),
        revision,
        instant(asOf),
        instant(earliest),
        instant(lastArrival),
        instant(historyAsOf),
        historyFrom,
        late,
        rejected,
        written,
        !silences.isWatched(),
        expiredAds,
        bounds.milestones.node() == Milestones.NEVER
            ? null
            : instant(Math.max(earliest, bounds.capacityKnownFrom())),
        Instant.ofEpochMilli(bounds.freeFrom));
  }

  private static @Nullable Instant instant(long time) {
    return time == 0 ? null : Instant.ofEpochMilli(time);
  }

  private void change() {
    changed = true;
    journal.touch(this);
  }

  @Override
  protected int kind() {
    return RollUpEntries.CLUSTER;
  }

  @Override
  protected void write(Out out) {
    out.text(name)
        .number(revision)
        .number(asOf)
        .number(earliest)
        .number(lastArrival)
        .number(historyAsOf);
    out.number(late)
        .number(rejected)
        .flag(changed)
        .numbers(incomplete.toLongArray())
        .number(written.size());
    written.forEach(
        (topic, last) -> out.text(topic).number(last.getRevision()).number(last.getRecords()));
    bounds.write(out.number(expiredAds));
    silences.write(out);
  }

  static RolledCluster read(
      In in,
      Journal journal,
      HeapBudget budget,
      @Nullable SortedStore steps,
      StageSettings settings) {
    RolledCluster cluster =
        new RolledCluster(in.text(), in.number(), journal, budget, steps, settings);
    cluster.asOf = in.number();
    cluster.earliest = in.number();
    cluster.lastArrival = in.number();
    cluster.historyAsOf = in.number();
    cluster.late = in.number();
    cluster.rejected = in.number();
    cluster.changed = in.flag();
    cluster.incomplete.or(BitSet.valueOf(in.numbers()));
    for (int left = in.count(); left > 0; left--) {
      cluster.written.put(in.text(), new Written(in.number(), in.number()));
    }
    cluster.ofFirstFormat = in.version() == Format.FIRST;
    if (!cluster.ofFirstFormat) {
      cluster.expiredAds = in.number();
      cluster.bounds.restore(in);
      cluster.silences.restore(in);
    }
    return cluster;
  }

  /** Loads one of the entries that belong to it. */
  Entry load(int kind, In in) {
    return switch (kind) {
      case RollUpEntries.ROW -> rows.load(in);
      case RollUpEntries.SILENCE -> silences.add(in.number(), in.number());
      case RollUpEntries.HISTORY_PASS -> backlog.restore(in);
      default -> backlog.keep(HeldChanges.read(this, in));
    };
  }
}
