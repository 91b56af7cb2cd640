package io.queuetally.topology;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.topology.storage.Out;
import io.queuetally.topology.storage.PagedStore;
import io.queuetally.topology.storage.SortedStore;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The paged store behaves as a plain one does, in fewer records. */
class PagedStoreTest {
  private final MemoryStore beneath = new MemoryStore();
  private final MemoryStore plain = new MemoryStore();
  private PagedStore paged = new PagedStore(beneath);

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void readsWhatAPlainStoreWould(long seed) {
    Random random = new Random(seed);
    // As release 0.1.0 and a restore leave them.
    for (int single = 0; single < 50 * (seed - 1); single++) {
      byte[] key = key(random);
      plain.put(key, value(random, single));
      beneath.put(key, plain.get(key));
    }
    for (int turn = 0; turn < 20_000; turn++) {
      byte[] key = key(random);
      int choice = random.nextInt(100);
      if (choice < 60) {
        boolean deletes = random.nextInt(10) < (turn / 5000 % 2 == 0 ? 1 : 9);
        plain.put(key, deletes ? null : value(random, turn));
        paged.put(key, plain.get(key));
      } else if (choice < 70) {
        assertThat(paged.get(key)).isEqualTo(plain.get(key));
      } else if (choice < 99) {
        byte[] other = key(random);
        boolean ordered = Arrays.compareUnsigned(key, other) <= 0;
        compare(ordered ? key : other, ordered ? other : key, 1 + random.nextInt(60));
      } else {
        paged.flush();
        paged = new PagedStore(beneath);
      }
    }
    compare(new byte[0], new byte[] {-2}, Integer.MAX_VALUE);
  }

  @Test
  void packsNeighboursAndLeavesNothingOnceTheyAreDeleted() {
    byte[] value = new Out().versioned().bytes(new byte[60]).toBytes();
    // More than it holds at once.
    int count = 100_000;
    for (int number = 0; number < count; number++) {
      paged.put(ByteBuffer.allocate(4).putInt(number).array(), value);
    }
    assertThat(beneath.entries).isNotEmpty();
    paged.flush();
    assertThat(beneath.entries).hasSizeBetween(count / 30, count / 15);

    for (int number = 0; number < count; number++) {
      paged.put(ByteBuffer.allocate(4).putInt(number).array(), null);
    }
    paged.flush();
    assertThat(beneath.entries).isEmpty();
  }

  @Test
  void opensAndWritesAPageOfFormatTwo() {
    byte[] page = HexFormat.of().parseHex("0301" + "0006010203020a" + "040204040c0e");
    byte[] first = {1, 2, 3};
    byte[] last = {1, 2, 4};
    plain.put(last, page);
    PagedStore stored = new PagedStore(plain);
    assertThat(stored.get(first)).containsExactly(10);
    assertThat(stored.get(last)).containsExactly(12, 14);

    paged.put(last, new byte[] {12, 14});
    paged.put(first, new byte[] {10});
    paged.flush();
    assertThat(beneath.entries).hasSize(1);
    assertThat(beneath.get(last)).isEqualTo(page);
  }

  private void compare(byte[] from, byte[] to, int most) {
    assertThat(read(paged::scan, from, to, most)).isEqualTo(read(plain::scan, from, to, most));
    assertThat(read(paged::scanBack, from, to, most))
        .isEqualTo(read(plain::scanBack, from, to, most));
  }

  private interface Scan {
    void run(byte[] from, byte[] to, SortedStore.Reader reader);
  }

  private static List<List<ByteBuffer>> read(Scan scan, byte[] from, byte[] to, int most) {
    List<List<ByteBuffer>> found = new ArrayList<>();
    scan.run(
        from,
        to,
        (key, value) ->
            found.add(List.of(ByteBuffer.wrap(key), ByteBuffer.wrap(value)))
                && found.size() < most);
    return found;
  }

  /** Some are the beginnings of others. */
  private static byte[] key(Random random) {
    byte[] key = new byte[1 + random.nextInt(4)];
    for (int at = 0; at < key.length; at++) {
      key[at] = (byte) (40 * random.nextInt(6));
    }
    return key;
  }

  private static byte[] value(Random random, int number) {
    Out out = random.nextBoolean() ? new Out().versioned() : new Out();
    return out.number(number)
        .bytes(new byte[random.nextInt(50) == 0 ? 5000 : random.nextInt(200)])
        .toBytes();
  }
}
