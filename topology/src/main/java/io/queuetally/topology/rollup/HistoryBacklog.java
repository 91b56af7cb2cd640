package io.queuetally.topology.rollup;

import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.amounts.Timeline;
import io.queuetally.topology.batches.Changes;
import io.queuetally.topology.history.HistoryWriter;
import io.queuetally.topology.journal.Entry;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Journal;
import io.queuetally.topology.journal.Out;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's changes that are not yet in history. They wait as they arrived, and a pass takes them
 * all, so a busy series is written once for many changes. A pass may span many transactions; its
 * place is logged, so that a restart goes on with the next series.
 */
final class HistoryBacklog extends Entry {
  private final RolledCluster cluster;
  private final Journal journal;
  private final List<Held> waiting = new ArrayList<>();
  private final List<Held> inPass = new ArrayList<>();
  private long waitingBytes;
  private long passNumber;
  private boolean passing;
  private long passAsOf;
  private @Nullable Series lastWritten;

  /** The rows that the pass has yet to write, each with the timelines that add up to it. */
  private @Nullable NavigableMap<Series, List<Timeline>> remaining;

  HistoryBacklog(RolledCluster cluster, Journal journal) {
    this.cluster = cluster;
    this.journal = journal;
  }

  void add(Changes changes) {
    if (changes.bytes() > 0) {
      journal.touch(hold(passNumber + 1, changes));
    }
  }

  long waitingBytes() {
    return waitingBytes;
  }

  boolean isPassing() {
    return passing;
  }

  /** The number of the latest pass that has begun. */
  long passNumber() {
    return passNumber;
  }

  /** The cluster's clock when that pass began. */
  long passAsOf() {
    return passAsOf;
  }

  void beginPass(long asOf) {
    passNumber++;
    passing = true;
    passAsOf = asOf;
    inPass.addAll(waiting);
    waiting.clear();
    waitingBytes = 0;
    journal.touch(this);
  }

  /** Works on about this many steps of the pass, and returns on how many. */
  int advance(HistoryWriter writer, long revision, int budget) {
    if (remaining == null) {
      remaining = fanOut(writer.finestStepMillis());
    }
    int spent = 0;
    while (spent < budget && !remaining.isEmpty()) {
      Map.Entry<Series, List<Timeline>> next = remaining.pollFirstEntry();
      Timeline sum = Timeline.sum(next.getValue());
      spent += writer.write(cluster.name, revision, passAsOf, next.getKey(), sum);
      lastWritten = next.getKey();
    }
    if (remaining.isEmpty()) {
      inPass.forEach(journal::delete);
      inPass.clear();
      passing = false;
      lastWritten = null;
      remaining = null;
    }
    journal.touch(this);
    return spent;
  }

  private NavigableMap<Series, List<Timeline>> fanOut(long stepMillis) {
    Map<Series, Timeline> booked = new HashMap<>();
    for (Held held : inPass) {
      held.changes.addTo(
          series -> booked.computeIfAbsent(series, absent -> new Timeline(stepMillis)), stepMillis);
    }
    Map<Series, List<Timeline>> rows = new HashMap<>();
    booked.forEach(
        (series, timeline) -> {
          for (Series row : series.fullRows()) {
            rows.computeIfAbsent(row, absent -> new ArrayList<>()).add(timeline);
          }
        });
    NavigableMap<Series, List<Timeline>> sorted = new TreeMap<>(rows);
    return lastWritten == null ? sorted : sorted.tailMap(lastWritten, false);
  }

  void deleteAll() {
    waiting.forEach(journal::delete);
    inPass.forEach(journal::delete);
    journal.delete(this);
  }

  Entry hold(long pass, Changes changes) {
    Held held = new Held(pass, changes);
    if (pass > passNumber) {
      waiting.add(held);
      waitingBytes += changes.bytes();
    } else {
      inPass.add(held);
    }
    return held;
  }

  @Override
  protected int kind() {
    return Kinds.HISTORY_PASS;
  }

  @Override
  protected void write(Out out) {
    out.number(cluster.reference())
        .number(passNumber)
        .flag(passing)
        .number(passAsOf)
        .flag(lastWritten != null);
    if (lastWritten != null) {
      lastWritten.write(out);
    }
  }

  Entry restore(In in) {
    passNumber = in.number();
    passing = in.flag();
    passAsOf = in.number();
    lastWritten = in.flag() ? Series.read(in) : null;
    return this;
  }

  private final class Held extends Entry {
    final long pass;
    final Changes changes;

    Held(long pass, Changes changes) {
      this.pass = pass;
      this.changes = changes;
    }

    @Override
    protected int kind() {
      return Kinds.HISTORY_CHANGES;
    }

    @Override
    protected void write(Out out) {
      changes.write(out.number(cluster.reference()).number(pass));
    }
  }
}
