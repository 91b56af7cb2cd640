package io.queuetally.topology.things;

import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Out;
import org.jspecify.annotations.Nullable;

/**
 * An application as the store of ended ones has it.
 *
 * @param number counts the task's writes to that store, so that a backup can leave out later ones
 * @param end when it ended, by the cluster's clock
 * @param cause what ended it
 * @param state null once its record has expired, and only its id is kept
 */
public record EndedApplication(long number, long end, Cause cause, @Nullable In state) {
  private static final Cause[] CAUSES = Cause.values();

  /** Their order is stored. */
  enum Cause {
    FINISHED,
    /** By a complete heartbeat, or a count of 0. */
    HEALED,
    /** Only its asks and allocations were ever seen. */
    ORPHANED
  }

  public static EndedApplication read(byte[] value) {
    In in = new In(value).versioned();
    return new EndedApplication(
        in.number(), in.number(), in.oneOf(CAUSES, "cause of an end"), in.hasMore() ? in : null);
  }

  /** Whether it has been counted, and only its id is left. */
  boolean isCountedAndExpired() {
    return state == null && cause != Cause.ORPHANED;
  }

  /** The caller may add the state. */
  @SuppressWarnings("EnumOrdinal") // Cause documents its order as stored.
  static Out header(long number, long end, Cause cause) {
    return new Out().versioned().number(number).number(end).number(cause.ordinal());
  }

  static byte[] key(String cluster, byte[] id) {
    return new Out().text(cluster).bytes(id).toBytes();
  }

  static byte[] idIn(byte[] key) {
    In in = new In(key);
    in.skip(in.count());
    return in.bytes();
  }

  /** Below every key of the cluster. */
  static byte[] before(String cluster) {
    return new Out().text(cluster).toBytes();
  }

  /**
   * Above every key of the cluster: this number is written as FF 7F, and no id's length begins with
   * FF.
   */
  static byte[] after(String cluster) {
    return new Out().text(cluster).number(-8192).toBytes();
  }
}
