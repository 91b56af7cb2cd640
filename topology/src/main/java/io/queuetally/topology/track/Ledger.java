package io.queuetally.topology.track;

import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.amounts.Timeline;
import io.queuetally.topology.barriers.Heals;
import io.queuetally.topology.barriers.News;
import io.queuetally.topology.batches.Batch;
import io.queuetally.topology.batches.Changes;
import io.queuetally.topology.batches.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What has happened to one cluster in one task and is yet to be sent on. */
final class Ledger {
  /** The end of a span that lasts into the present. */
  static final long OPEN = Heals.NEVER;

  private static final int SPANS_PER_BATCH = 10_000;

  private final String cluster;
  private final long stepMillis;
  private final Map<Series, Timeline> timelines = new HashMap<>();

  /** The first and last time in each stretch too short to hold a silence. */
  private final Map<Long, long[]> activity = new TreeMap<>();

  private long[] recentActivity = {0, -1};
  private News news;
  private long lastArrival;
  private long late;
  private long rejected;

  Ledger(String cluster, long stepMillis) {
    this.cluster = cluster;
    this.stepMillis = stepMillis;
    this.news = new News(cluster);
  }

  /** Counts the amounts from one time until another, or with a sign of -1 takes that back. */
  void book(Series series, Amounts amounts, long from, long until, int sign) {
    if (from < until && !amounts.isEmpty()) {
      Timeline timeline = timeline(series);
      timeline.change(from, amounts, sign);
      if (until != OPEN) {
        timeline.change(until, amounts, -sign);
      }
    }
  }

  void tally(Series series, Amounts totals, long time) {
    timeline(series).tally(time, totals);
  }

  void accepted(long time, long arrival) {
    lastArrival = Math.max(lastArrival, arrival);
    long stretch = time / Batch.SILENCE_MILLIS;
    if (recentActivity[0] / Batch.SILENCE_MILLIS != stretch) {
      recentActivity = activity.computeIfAbsent(stretch, absent -> new long[] {time, time});
    }
    recentActivity[0] = Math.min(recentActivity[0], time);
    recentActivity[1] = Math.max(recentActivity[1], time);
  }

  void late() {
    late++;
  }

  void rejected() {
    rejected++;
  }

  News news() {
    return news;
  }

  /** Empties the ledger into messages. */
  void drain(int task, Consumer<Message> sink) {
    List<Changes> parts = Changes.of(timelines);
    List<Batch.Span> spans =
        activity.values().stream().map(span -> new Batch.Span(span[0], span[1])).toList();
    for (int from = 0; from < spans.size() - SPANS_PER_BATCH; from += SPANS_PER_BATCH) {
      sink.accept(
          new Batch(
              task,
              cluster,
              false,
              spans.subList(from, from + SPANS_PER_BATCH),
              0,
              0,
              0,
              Changes.NONE));
    }
    for (int part = 0; part < parts.size() - 1; part++) {
      sink.accept(new Batch(task, cluster, false, List.of(), 0, 0, 0, parts.get(part)));
    }
    if (!parts.isEmpty() || !spans.isEmpty() || rejected > 0) {
      List<Batch.Span> lastSpans =
          spans.subList(
              Math.max(0, spans.size() - 1) / SPANS_PER_BATCH * SPANS_PER_BATCH, spans.size());
      Changes lastPart = parts.isEmpty() ? Changes.NONE : parts.get(parts.size() - 1);
      sink.accept(new Batch(task, cluster, true, lastSpans, lastArrival, late, rejected, lastPart));
    }
    if (!news.isEmpty()) {
      sink.accept(new Message.Learnt(task, news));
      news = new News(cluster);
    }
    timelines.clear();
    activity.clear();
    recentActivity = new long[] {0, -1};
    late = 0;
    rejected = 0;
  }

  private Timeline timeline(Series series) {
    Timeline timeline = timelines.get(series);
    if (timeline == null) {
      timeline = new Timeline(stepMillis);
      timelines.put(series, timeline);
    }
    return timeline;
  }
}
