package io.queuetally.topology.storage;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring entries of a {@link PagedStore}, stored under the last one's key. An entry that is
 * stored by itself is a page too.
 */
final class Page {
  /** Small, since one changed entry has its whole page logged again. */
  private static final int MOST_BYTES = 1536;

  /** Follows the version. No other value has a negative number there. */
  private static final int MARK = -1;

  final byte[] upper;
  final NavigableMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);
  private final byte @Nullable [] stored;

  /** No other page lies between this key and its own. */
  byte[] lower;

  boolean changed;

  /** Takes the value that is stored under its key, if there is one. */
  Page(byte[] upper, byte @Nullable [] stored) {
    this.upper = upper;
    this.stored = stored;
    if (stored != null) {
      read(stored);
    }
    lower = entries.isEmpty() ? upper : entries.firstKey();
  }

  boolean covers(byte[] key) {
    return Arrays.compareUnsigned(lower, key) <= 0 && Arrays.compareUnsigned(key, upper) <= 0;
  }

  /** It has been found that no other page lies between this key and its own. */
  void reachesDownTo(byte[] key) {
    lower = Arrays.compareUnsigned(key, lower) < 0 ? key : lower;
  }

  /** Stores it as pages that each fit, every one under its last key. */
  void writeTo(SortedStore store) {
    if (stored != null && !entries.containsKey(upper)) {
      store.put(upper, null);
    }
    Out page = new Out();
    Map.Entry<byte[], byte[]> last = null;
    int count = 0;
    for (Map.Entry<byte[], byte[]> entry : entries.entrySet()) {
      if (last != null && page.size() + entry.getValue().length > MOST_BYTES) {
        put(store, last, count, page);
        page.clear();
        last = null;
        count = 0;
      }
      byte[] key = entry.getKey();
      int shared = last == null ? 0 : Arrays.mismatch(last.getKey(), key);
      (last == null ? page.versioned().number(MARK) : page)
          .number(shared)
          .number(key.length - shared)
          .raw(key, shared, key.length - shared)
          .bytes(entry.getValue());
      last = entry;
      count++;
    }
    if (last != null) {
      put(store, last, count, page);
    }
  }

  private void put(SortedStore store, Map.Entry<byte[], byte[]> last, int count, Out page) {
    byte[] value = count == 1 ? last.getValue() : page.toBytes();
    if (!Arrays.equals(last.getKey(), upper) || !Arrays.equals(value, stored)) {
      store.put(last.getKey(), value);
    }
  }

  private void read(byte[] value) {
    In in = new In(value).versioned();
    if (in.number() != MARK) {
      entries.put(upper, value);
      return;
    }
    // Each key is stored as how much it shares with the one before, and the rest.
    for (byte[] key = {}; in.hasMore(); ) {
      int shared = in.small();
      int rest = in.count();
      if (shared < 0 || shared > key.length) {
        throw UnreadableStateException.damaged("a key begins with more than the one before it");
      }
      key = Arrays.copyOf(key, shared + rest);
      System.arraycopy(value, in.skip(rest), key, shared, rest);
      entries.put(key, in.bytes());
    }
  }
}
