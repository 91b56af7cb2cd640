package io.queuetally.topology.wire;

import static java.util.Objects.requireNonNull;

import io.queuetally.topology.journal.In;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Values by their encoding. Events repeat a few states, partitions and sizes, and one shared
 * instance of each spares making it, hashing it and comparing it again for every event.
 */
final class Repeats<T> {
  private static final int PLACES = 2048;
  private static final int LONGEST_BYTES = 256;

  private final byte[] @Nullable [] encodings = new byte[PLACES][];
  private final List<@Nullable T> values = new ArrayList<>(Collections.nCopies(PLACES, null));
  private final Function<In, T> decoder;

  Repeats(Function<In, T> decoder) {
    this.decoder = decoder;
  }

  /** The value that these bytes encode. */
  T of(byte[] bytes, int from, int to) {
    int hash = 0;
    for (int index = from; index < to; index++) {
      hash = 31 * hash + bytes[index];
    }
    int place = ((hash * 0x9E3779B9) >>> 16) & (PLACES - 1);
    byte[] seen = encodings[place];
    return seen != null && Arrays.equals(seen, 0, seen.length, bytes, from, to)
        ? requireNonNull(values.get(place))
        : decode(Arrays.copyOfRange(bytes, from, to), place);
  }

  private T decode(byte[] encoding, int place) {
    T value = decoder.apply(new In(encoding));
    if (encoding.length <= LONGEST_BYTES) {
      encodings[place] = encoding;
      values.set(place, value);
    }
    return value;
  }
}
