package io.queuetally.topology.journal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Logs changed entries in a few large segments, since a changelog record for each would cost more
 * than all the rest of an event's work. An entry's newest copy holds. The oldest segments are
 * rewritten as needed to keep the log within about twice its live content.
 */
public final class Journal {
  private static final int FORMAT = 1;
  private static final int SEGMENT_BYTES = 256 * 1024;
  private static final int SEGMENT_OVERHEAD_BYTES = 256;
  private static final int SLACK_BYTES = 64 * 1024;

  /** Makes an entry of what it wrote. */
  public interface Loader {
    Entry load(int kind, In in, IntFunction<Entry> referenced);
  }

  static final class Segment {
    final long number;
    final List<Entry> entries = new ArrayList<>();
    int bytes = SEGMENT_OVERHEAD_BYTES;
    int live;

    Segment(long number) {
      this.number = number;
    }
  }

  private final Segments store;
  private final Deque<Segment> segments = new ArrayDeque<>();
  private final List<Entry> waiting = new ArrayList<>();
  private final BitSet usedIds = new BitSet();
  private final Out segmentOut = new Out();
  private final Out entryOut = new Out();
  private int lowestFreeId;
  private long nextSegment;
  private long totalBytes;
  private long liveBytes;

  public Journal(Segments store) {
    this.store = store;
  }

  /** Has the entry logged at the next save, as it is then. */
  public void touch(Entry entry) {
    if (!entry.waiting) {
      if (entry.id == Entry.NO_ID) {
        entry.id = usedIds.nextClearBit(lowestFreeId);
        lowestFreeId = entry.id + 1;
        usedIds.set(entry.id);
      }
      entry.waiting = true;
      waiting.add(entry);
    }
  }

  /** Deletes the entry for good. Entries that refer to it must be deleted too. */
  public void delete(Entry entry) {
    touch(entry);
    entry.deleted = true;
  }

  public void save() {
    if (waiting.isEmpty()) {
      return;
    }
    long written = writeWaiting();
    // Moving old entries along in step with new writes keeps each save short.
    long budget = 2 * written;
    List<Segment> dropped = new ArrayList<>();
    while (!segments.isEmpty()
        && (segments.getFirst().live == 0
            || (budget > 0 && totalBytes > 2 * liveBytes + SLACK_BYTES))) {
      Segment oldest = segments.removeFirst();
      totalBytes -= oldest.bytes;
      for (int index = 0; oldest.live > 0 && index < oldest.entries.size(); index++) {
        Entry entry = oldest.entries.get(index);
        if (entry.segment == oldest) {
          budget -= entry.loggedBytes;
          totalBytes += entry.loggedBytes;
          touch(entry);
        }
      }
      dropped.add(oldest);
    }
    // The moved entries were counted above, and are counted again as they are written.
    waiting.forEach(entry -> totalBytes -= entry.loggedBytes);
    writeWaiting();
    dropped.forEach(segment -> store.delete(segment.number));
  }

  private long writeWaiting() {
    long before = totalBytes;
    Segment open = null;
    for (Entry entry : waiting) {
      boolean logged = entry.segment != null;
      unlink(entry);
      entry.waiting = false;
      if (logged || !entry.deleted) {
        if (open == null) {
          open = new Segment(nextSegment++);
          segmentOut.number(FORMAT);
        }
        append(entry, open);
        if (segmentOut.size() >= SEGMENT_BYTES) {
          close(open);
          open = null;
        }
      }
      if (entry.deleted) {
        usedIds.clear(entry.id);
        lowestFreeId = Math.min(lowestFreeId, entry.id);
      }
    }
    if (open != null) {
      close(open);
    }
    waiting.clear();
    return totalBytes - before;
  }

  private void append(Entry entry, Segment segment) {
    entryOut.clear();
    if (!entry.deleted) {
      entry.write(entryOut.number(entry.kind()));
      link(entry, segment, entryOut.size());
    }
    segmentOut.number(entry.id).bytes(entryOut);
  }

  private void close(Segment segment) {
    store.put(segment.number, segmentOut.toBytes());
    add(segment, segmentOut.size());
    segmentOut.clear();
  }

  private void add(Segment segment, int bytes) {
    segment.bytes += bytes;
    totalBytes += segment.bytes;
    segments.addLast(segment);
  }

  private void link(Entry entry, Segment segment, int bytes) {
    entry.segment = segment;
    entry.loggedBytes = bytes;
    segment.entries.add(entry);
    segment.live++;
    liveBytes += bytes;
  }

  private void unlink(Entry entry) {
    if (entry.segment != null) {
      entry.segment.live--;
      entry.segment = null;
      liveBytes -= entry.loggedBytes;
    }
  }

  /** Loads what is stored. Call it once, first. */
  public void load(Loader loader) {
    List<@Nullable Copy> newest = new ArrayList<>();
    store.all().forEach((number, bytes) -> scan(number, bytes, newest));
    Entry[] loaded = new Entry[newest.size()];
    newest.removeIf(Objects::isNull);
    newest.sort(Comparator.comparingInt(copy -> requireNonNull(copy).kind));
    for (int index = 0; index < newest.size(); index++) {
      Copy copy = requireNonNull(newest.set(index, null));
      Entry entry = loader.load(copy.kind, new In(copy.bytes, copy.position), id -> loaded[id]);
      entry.id = copy.id;
      loaded[copy.id] = entry;
      usedIds.set(copy.id);
      link(entry, copy.segment, copy.length);
    }
  }

  private void scan(long number, byte[] bytes, List<@Nullable Copy> newest) {
    Segment segment = new Segment(number);
    add(segment, bytes.length);
    nextSegment = number + 1;
    In in = new In(bytes);
    if (in.number() != FORMAT) {
      throw new IllegalStateException("the stored state was written by a newer Queuetally");
    }
    while (in.hasMore()) {
      int id = in.small();
      int length = in.count();
      while (newest.size() <= id) {
        newest.add(null);
      }
      In body = new In(bytes, in.position());
      newest.set(
          id,
          length == 0 ? null : new Copy(id, body.small(), segment, bytes, body.position(), length));
      in.skip(length);
    }
  }

  /** Where an entry's newest copy lies. */
  @SuppressWarnings(
      "ArrayRecordComponent") // Never compared, and a copy of each would double the heap.
  private record Copy(int id, int kind, Segment segment, byte[] bytes, int position, int length) {}
}
