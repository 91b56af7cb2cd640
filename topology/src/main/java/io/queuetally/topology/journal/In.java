package io.queuetally.topology.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link Out} wrote. Malformed input ends in a runtime exception, never in a large
 * allocation.
 */
public final class In {
  private final byte[] bytes;
  private int position;

  public In(byte[] bytes) {
    this(bytes, 0);
  }

  public In(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  public long number() {
    long raw = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = bytes[position++];
      raw |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (raw >>> 1) ^ -(raw & 1);
      }
    }
    throw new IllegalArgumentException("a number is longer than 64 bits");
  }

  public int small() {
    return Math.toIntExact(number());
  }

  /** A number of items that follow, each of at least one byte. */
  public int count() {
    int count = small();
    Objects.checkFromIndexSize(position, count, bytes.length);
    return count;
  }

  public boolean flag() {
    return number() != 0;
  }

  public double real() {
    return Double.longBitsToDouble(Long.reverse(number()));
  }

  public String text() {
    int length = count();
    position += length;
    return new String(bytes, position - length, length, UTF_8);
  }

  public @Nullable String optionalText() {
    return flag() ? text() : null;
  }

  public List<String> texts() {
    return list(In::text);
  }

  public <T> List<T> list(Function<In, T> item) {
    List<T> items = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      items.add(item.apply(this));
    }
    return items;
  }

  public long[] numbers() {
    long[] values = new long[count()];
    Arrays.setAll(values, index -> number());
    return values;
  }

  public byte[] bytes() {
    int length = count();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  public boolean hasMore() {
    return position < bytes.length;
  }

  public int position() {
    return position;
  }

  /** Returns where the skipped bytes begin. */
  public int skip(int length) {
    position += length;
    return position - length;
  }
}
