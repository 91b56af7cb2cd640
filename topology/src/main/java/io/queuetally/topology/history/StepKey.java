package io.queuetally.topology.history;

import io.queuetally.schemas.ResultKeys;
import io.queuetally.topology.figures.Series;
import io.queuetally.topology.storage.In;
import io.queuetally.topology.storage.Out;
import io.queuetally.topology.storage.UnreadableStateException;
import java.nio.ByteBuffer;

/** A stored step's key. A cluster's steps lie together, by resolution, then series, then time. */
record StepKey(String cluster, Resolution resolution, Series series, long start) {
  byte[] toBytes() {
    return timed(storedPrefix(), start);
  }

  static StepKey read(byte[] bytes) {
    In in = new In(bytes);
    return new StepKey(in.text(), resolution(in.text()), Series.read(in), startOf(bytes));
  }

  static long startOf(byte[] key) {
    return ByteBuffer.wrap(key).getLong(key.length - Long.BYTES);
  }

  static Resolution resolution(String label) {
    return Resolution.labelled(label)
        .orElseThrow(() -> UnreadableStateException.unknown("step size", label));
  }

  StepKey at(long otherStart) {
    return new StepKey(cluster, resolution, series, otherStart);
  }

  /** Below every key of the cluster. */
  static byte[] before(String cluster) {
    return new Out().text(cluster).toBytes();
  }

  /** Above every key of the cluster: no label's length is encoded as high. */
  static byte[] after(String cluster) {
    return new Out().text(cluster).number(-64).toBytes();
  }

  static byte[] before(String cluster, Resolution resolution) {
    return new Out().text(cluster).text(resolution.label()).toBytes();
  }

  /** No section's number is encoded as high. */
  static byte[] after(String cluster, Resolution resolution) {
    return new Out().text(cluster).text(resolution.label()).number(-64).toBytes();
  }

  /** Makes the keys of any step of the same series and resolution. */
  Encoder encoder() {
    return new Encoder(
        storedPrefix(),
        ResultKeys.encode(
            cluster,
            resolution.label(),
            series.section().label(),
            series.name(),
            series.partition()));
  }

  private byte[] storedPrefix() {
    Out out = new Out().text(cluster).text(resolution.label());
    series.write(out);
    return out.toBytes();
  }

  static byte[] timed(byte[] prefix, long start) {
    return ByteBuffer.allocate(prefix.length + Long.BYTES).put(prefix).putLong(start).array();
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Encoder(byte[] storedPrefix, byte[] publishedPrefix) {
    byte[] stored(long start) {
      return timed(storedPrefix, start);
    }

    byte[] published(long start) {
      return TimedKeys.of(publishedPrefix, start);
    }
  }
}
