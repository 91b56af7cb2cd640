package io.queuetally.topology.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link Out} wrote. Malformed input ends in an {@link UnreadableStateException}, never
 * in a large allocation.
 */
public final class In {
  private final byte[] bytes;
  private final int end;
  private int version;
  private int position;

  public In(byte[] bytes) {
    this(bytes, 0, bytes.length, Format.CURRENT);
  }

  private In(byte[] bytes, int position, int end, int version) {
    this.bytes = bytes;
    this.position = position;
    this.end = end;
    this.version = version;
  }

  /**
   * Reads what {@link Out#versioned} wrote. Records of the first format have no such mark, and
   * begin with a number that is not negative.
   */
  public In versioned() {
    int start = position;
    long mark = number();
    position = mark < 0 ? position : start;
    return inVersion(mark < 0 ? -mark : Format.FIRST);
  }

  In inVersion(long stored) {
    version = Format.checked(stored);
    return this;
  }

  /** The format in which these bytes were written. */
  public int version() {
    return version;
  }

  /** A reader of what {@link Out#bytes} wrote here, which this one then skips. */
  public In part() {
    int start = skip(count());
    return new In(bytes, start, position, version);
  }

  /** Another reader of the bytes that are left. */
  public In fork() {
    return new In(bytes, position, end, version);
  }

  /** Fails if bytes are left over, which would mean that the record was misread. */
  public void finish() {
    if (hasMore()) {
      throw UnreadableStateException.damaged("bytes follow a record");
    }
  }

  /** Writes the bytes that are left as they are. */
  public void copyTo(Out out) {
    out.raw(bytes, position, end - position);
  }

  /** One of these, by its place. */
  public <T> T oneOf(T[] choices, String what) {
    long place = number();
    if (place < 0 || place >= choices.length) {
      throw UnreadableStateException.unknown(what, place);
    }
    return choices[(int) place];
  }

  /** One of these, by its name. */
  public <T extends Enum<T>> T named(Class<T> type) {
    String name = text();
    try {
      return Enum.valueOf(type, name);
    } catch (IllegalArgumentException e) {
      throw UnreadableStateException.unknown(type.getSimpleName(), name);
    }
  }

  public long number() {
    long raw = 0;
    for (int shift = 0, at = position; shift < Long.SIZE; shift += 7) {
      if (at == end) {
        throw pastTheEnd();
      }
      byte next = bytes[at++];
      raw |= (next & 0x7FL) << shift;
      if (next >= 0) {
        position = at;
        return (raw >>> 1) ^ -(raw & 1);
      }
    }
    throw UnreadableStateException.damaged("a number is longer than 64 bits");
  }

  public int small() {
    long number = number();
    if (number != (int) number) {
      throw UnreadableStateException.damaged("a number is longer than 32 bits");
    }
    return (int) number;
  }

  /** A number of items that follow, each of at least one byte. */
  public int count() {
    int count = small();
    checkLeft(count);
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
    return position < end;
  }

  int remaining() {
    return end - position;
  }

  public int position() {
    return position;
  }

  /** Returns where the skipped bytes begin. */
  public int skip(int length) {
    checkLeft(length);
    position += length;
    return position - length;
  }

  private void checkLeft(int length) {
    if (length < 0 || length > end - position) {
      throw pastTheEnd();
    }
  }

  private static UnreadableStateException pastTheEnd() {
    return UnreadableStateException.damaged("a length reaches past the end of its record");
  }
}
