package io.queuetally.topology.history;

import io.queuetally.schemas.ResultKeys;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Result keys that end in a step's start. Many series share each start, so its text is kept. */
public final class TimedKeys {
  /** A prime, with room for the hours of a backfilled year. */
  private static final int PLACES = 16_411;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Ending(long start, byte[] bytes) {}

  private static final AtomicReferenceArray<@Nullable Ending> RECENT =
      new AtomicReferenceArray<>(PLACES);

  private TimedKeys() {}

  /** A result key with the time as one more part. */
  public static byte[] of(byte[] key, long start) {
    int place = Math.floorMod(start, PLACES);
    Ending ending = RECENT.get(place);
    if (ending == null || ending.start != start) {
      ending = new Ending(start, ResultKeys.encode(Instant.ofEpochMilli(start).toString()));
      RECENT.set(place, ending);
    }
    // The two arrays meet at a comma, in place of their brackets.
    byte[] joined = Arrays.copyOf(key, key.length - 1 + ending.bytes.length);
    System.arraycopy(ending.bytes, 0, joined, key.length - 1, ending.bytes.length);
    joined[key.length - 1] = ',';
    return joined;
  }
}
