package io.queuetally.topology.storage;

import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Packs neighbouring entries into {@link Page}s, since RocksDB and the changelog cost more for each
 * record than for its bytes. Changes wait on the heap until {@link #flush}. No key may begin with
 * the byte FF, and each value must begin with a version or with a number that is not negative.
 */
public final class PagedStore implements SortedStore {
  private static final byte[] START = {};
  private static final byte[] END = {-1};
  private static final int MOST_HELD_BYTES = 4 << 20;

  private final SortedStore store;
  private final NavigableMap<byte[], Page> held = new TreeMap<>(Arrays::compareUnsigned);
  private @Nullable Page recent;
  private long heldBytes;

  public PagedStore(SortedStore store) {
    this.store = store;
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    return pageOf(key).entries.get(key);
  }

  @Override
  public void put(byte[] key, byte @Nullable [] value) {
    Page page = pageOf(key);
    if (value == null) {
      page.changed |= page.entries.remove(key) != null;
    } else {
      page.entries.put(key, value);
      page.changed = true;
      heldBytes += key.length + value.length;
    }
  }

  @Override
  public void scan(byte[] from, byte[] to, Reader reader) {
    for (byte[] at = from; Arrays.compareUnsigned(at, to) <= 0; ) {
      Page page = pageOf(at);
      if (!read(page.entries.subMap(at, true, to, true), reader)
          || Arrays.equals(page.upper, END)) {
        return;
      }
      at = justAfter(page.upper);
    }
  }

  @Override
  public void scanBack(byte[] from, byte[] to, Reader reader) {
    for (byte[] at = to; at != null && Arrays.compareUnsigned(from, at) <= 0; ) {
      Page page = pageOf(at);
      if (!read(page.entries.subMap(from, true, at, true).descendingMap(), reader)
          || Arrays.compareUnsigned(page.lower, from) <= 0) {
        return;
      }
      at = keyBefore(page);
    }
  }

  /** Writes all changes to the store beneath. */
  public void flush() {
    for (Page page : held.values()) {
      if (page.changed) {
        page.writeTo(store);
      }
    }
    held.clear();
    recent = null;
    heldBytes = 0;
  }

  private Page pageOf(byte[] key) {
    if (heldBytes > MOST_HELD_BYTES) {
      flush();
    }
    if (recent == null || !recent.covers(key)) {
      Map.Entry<byte[], Page> next = held.ceilingEntry(key);
      recent = next != null && next.getValue().covers(key) ? next.getValue() : load(key);
    }
    return recent;
  }

  /** The first stored page from this key on, or else one for all keys after the last. */
  private Page load(byte[] key) {
    Map.Entry<byte[], byte[]> next = first(reader -> store.scan(key, END, reader), null);
    Page page = next == null ? hold(END, null) : hold(next.getKey(), next.getValue());
    page.reachesDownTo(key);
    return page;
  }

  private Page hold(byte[] upper, byte @Nullable [] value) {
    return held.computeIfAbsent(
        upper,
        absent -> {
          heldBytes += upper.length + (value == null ? 0 : value.length);
          return new Page(upper, value);
        });
  }

  /** The key of the stored page before this one, if there is any. */
  private byte @Nullable [] keyBefore(Page page) {
    Map.Entry<byte[], byte[]> before =
        first(reader -> store.scanBack(START, page.lower, reader), page.upper);
    page.reachesDownTo(before == null ? START : justAfter(before.getKey()));
    return before == null ? null : before.getKey();
  }

  /** The first entry of a scan, other than the one under this key. */
  private static Map.@Nullable Entry<byte[], byte[]> first(
      Consumer<Reader> scan, byte @Nullable [] except) {
    List<Map.Entry<byte[], byte[]>> found = new ArrayList<>(1);
    scan.accept(
        (key, value) -> {
          if (!Arrays.equals(key, except)) {
            found.add(Map.entry(key, value));
          }
          return found.isEmpty();
        });
    return found.isEmpty() ? null : found.get(0);
  }

  private static boolean read(Map<byte[], byte[]> entries, Reader reader) {
    for (Map.Entry<byte[], byte[]> entry : entries.entrySet()) {
      if (!reader.read(entry.getKey(), entry.getValue())) {
        return false;
      }
    }
    return true;
  }

  private static byte[] justAfter(byte[] key) {
    return Arrays.copyOf(key, key.length + 1);
  }
}
