package io.queuetally.topology.rollup;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.Written;
import io.queuetally.topology.TallySettings;
import io.queuetally.topology.batches.Batch;
import io.queuetally.topology.batches.Changes;
import io.queuetally.topology.history.Resolution;
import io.queuetally.topology.history.StepStore;
import io.queuetally.topology.journal.Entry;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Journal;
import io.queuetally.topology.journal.Out;
import java.time.Instant;
import java.util.BitSet;
import java.util.LinkedHashMap;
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

  final Stragglers stragglers = new Stragglers();
  final Journal journal;
  private final @Nullable StepStore steps;
  private final TallySettings settings;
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
  private boolean changed;

  RolledCluster(
      String name,
      long revision,
      Journal journal,
      @Nullable StepStore steps,
      TallySettings settings) {
    this.steps = steps;
    this.name = name;
    this.revision = revision;
    this.journal = journal;
    this.settings = settings;
    this.rows = new Rows(this, journal);
    this.silences = new Silences(this, journal);
    this.backlog = new HistoryBacklog(this);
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
    Resolution finest = settings.history().finest();
    if (finest != null) {
      if (firstPart) {
        backlog.beginBatch(batch.task(), batch.meanArrival());
      }
      backlog.add(batch.task(), batch.changes());
      backlog.beginBatch(SILENCES, batch.meanArrival());
      for (Changes silent : silences.hear(batch.activity(), earliest, asOf, finest.millis())) {
        backlog.add(SILENCES, silent);
      }
      if (!batch.activity().isEmpty()) {
        stragglers.hear(batch.task(), batch.meanArrival(), now);
      }
    }
    for (Batch.Span span : batch.activity()) {
      earliest = asOf == 0 ? span.first() : Math.min(earliest, span.first());
      asOf = Math.max(asOf, span.last());
    }
    lastArrival = Math.max(lastArrival, batch.lastArrival());
    late += batch.late();
    rejected += batch.rejected();
  }

  /** Whether its sums are those of whole batches, and so may be shown. */
  boolean isWhole() {
    return incomplete.isEmpty();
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

  /** Whether anything has happened to it that history lacks. */
  boolean historyLags() {
    return backlog.waitingBytes() > 0 || asOf > historyAsOf;
  }

  /** Only while history is kept. */
  StepStore steps() {
    return requireNonNull(steps);
  }

  void historyReached(long time) {
    historyAsOf = time;
    change();
  }

  /** Publishes a revision if there is anything to say. */
  void publish(Results results, boolean prune, long now) {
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
  void delete(Results results) {
    Revision last = new Revision(results, name, settings.epoch(), ++revision);
    rows.deleteAll(last);
    last.delete(ResultTopic.CLUSTERS, ResultKeys.encode(name));
    silences.deleteAll();
    backlog.deleteAll();
    journal.delete(this);
  }

  private ClusterRevision toRecord() {
    Map<String, Instant> historyFrom = new LinkedHashMap<>();
    if (historyAsOf != 0) {
      for (Resolution resolution : settings.history().retention().keySet()) {
        long from =
            Math.max(
                resolution.startOf(earliest),
                settings.history().horizon(resolution, backlog.passAsOf()));
        historyFrom.put(resolution.label(), Instant.ofEpochMilli(from));
      }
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
        written);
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
    return Kinds.CLUSTER;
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
  }

  static RolledCluster read(
      In in, Journal journal, @Nullable StepStore steps, TallySettings settings) {
    RolledCluster cluster = new RolledCluster(in.text(), in.number(), journal, steps, settings);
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
    return cluster;
  }
}
