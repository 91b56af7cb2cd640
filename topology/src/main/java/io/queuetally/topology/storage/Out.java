package io.queuetally.topology.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Writes the pipeline's stored and internal records. {@link In} reads them. */
public final class Out {
  private byte[] bytes = new byte[64];
  private int size;

  /** Begins a record with the mark of today's format. */
  public Out versioned() {
    return number(-Format.CURRENT);
  }

  /** A zigzag varint, as in Avro. */
  public Out number(long value) {
    room(10);
    long rest = (value << 1) ^ (value >> 63);
    byte[] into = bytes;
    int at = size;
    while ((rest & ~0x7FL) != 0) {
      into[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    into[at] = (byte) rest;
    size = at + 1;
    return this;
  }

  public Out flag(boolean value) {
    return number(value ? 1 : 0);
  }

  public Out real(double value) {
    // Round numbers end in zero bits, which a varint drops once they lead.
    return number(Long.reverse(Double.doubleToRawLongBits(value)));
  }

  public Out text(String value) {
    return bytes(value.getBytes(UTF_8));
  }

  public Out optionalText(@Nullable String value) {
    flag(value != null);
    return value == null ? this : text(value);
  }

  public Out texts(Collection<String> values) {
    number(values.size());
    values.forEach(this::text);
    return this;
  }

  public Out numbers(long[] values) {
    number(values.length);
    for (long value : values) {
      number(value);
    }
    return this;
  }

  public Out bytes(byte[] value) {
    return number(value.length).raw(value, 0, value.length);
  }

  /** What another writer holds, as {@link #bytes} would write it. */
  public Out bytes(Out other) {
    return number(other.size).raw(other.bytes, 0, other.size);
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  Out raw(byte[] source, int from, int length) {
    room(length);
    System.arraycopy(source, from, bytes, size, length);
    size += length;
    return this;
  }

  private void room(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
  }
}
