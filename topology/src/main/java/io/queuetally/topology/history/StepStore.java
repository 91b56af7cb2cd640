package io.queuetally.topology.history;

import org.jspecify.annotations.Nullable;

/** Sorted bytes on disk, in the transaction. History outgrows the heap, unlike the other state. */
public interface StepStore {
  /** Takes one entry, and returns whether it wants the next. It must not write to the store. */
  interface Reader {
    boolean read(byte[] key, byte[] value);
  }

  byte @Nullable [] get(byte[] key);

  /** A null value deletes. */
  void put(byte[] key, byte @Nullable [] value);

  /** Reads upward from one key to another, both included. */
  void scan(byte[] from, byte[] to, Reader reader);

  /** Reads the same entries downward. */
  void scanBack(byte[] from, byte[] to, Reader reader);
}
