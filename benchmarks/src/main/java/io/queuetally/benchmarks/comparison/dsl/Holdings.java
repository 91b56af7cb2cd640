package io.queuetally.benchmarks.comparison.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An application's asks and containers by id. A store's value is decoded and encoded for every
 * event, so these stay packed: an event then costs a scan and a copy instead of a map of objects.
 */
final class Holdings {
  private byte[] packed;

  Holdings(byte[] packed) {
    this.packed = packed;
  }

  byte[] packed() {
    return packed;
  }

  /** Sets an id's value, or with null removes it, and returns the value that it had. */
  byte @Nullable [] replace(String id, byte @Nullable [] value) {
    byte[] key = id.getBytes(UTF_8);
    ByteBuffer old = ByteBuffer.wrap(packed);
    int start = 0;
    while (start < packed.length && !isKeyAt(old, start, key)) {
      start = after(old, after(old, start));
    }
    byte[] before = null;
    int end = start;
    if (start < packed.length) {
      end = after(old, after(old, start));
      before = Arrays.copyOfRange(packed, after(old, start) + Short.BYTES, end);
    }
    int added = value == null ? 0 : 2 * Short.BYTES + key.length + value.length;
    ByteBuffer next = ByteBuffer.allocate(packed.length - (end - start) + added);
    next.put(packed, 0, start).put(packed, end, packed.length - end);
    if (value != null) {
      next.putShort((short) key.length).put(key).putShort((short) value.length).put(value);
    }
    packed = next.array();
    return before;
  }

  private boolean isKeyAt(ByteBuffer fields, int at, byte[] key) {
    return Arrays.equals(packed, at + Short.BYTES, after(fields, at), key, 0, key.length);
  }

  /** Each id and each value is its length and then its bytes. */
  private static int after(ByteBuffer fields, int at) {
    return at + Short.BYTES + fields.getShort(at);
  }
}
