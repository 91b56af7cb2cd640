package io.queuetally.topology.streams;

import io.queuetally.schemas.ResultKeys;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.jspecify.annotations.Nullable;

/**
 * An encoded record, and where it goes.
 *
 * @param topic ignored on the way to a repartition topic, which has its own sink
 * @param partitions its partitions, given how many the topic has
 */
@SuppressWarnings("ArrayRecordComponent") // Only passed on, never compared.
record Outgoing(String topic, IntFunction<Set<Integer>> partitions, byte @Nullable [] value) {
  static final IntFunction<Set<Integer>> EVERY_PARTITION =
      count -> IntStream.range(0, count).boxed().collect(Collectors.toSet());
  static final IntFunction<Set<Integer>> FIRST_PARTITION = count -> Set.of(0);

  /** Repartitioning drops records that have no key. */
  static final byte[] NO_KEY = {};

  @SuppressWarnings("removal") // The deprecated method is still the one that must be implemented.
  static final StreamPartitioner<byte[], Outgoing> PARTITIONER =
      (topic, key, record, count) -> Optional.of(record.partitions.apply(count));

  static IntFunction<Set<Integer>> partitionOf(String cluster) {
    return count -> Set.of(ResultKeys.partitionOf(cluster, count));
  }

  static Outgoing internal(IntFunction<Set<Integer>> partitions, byte[] value) {
    return new Outgoing("", partitions, value);
  }

  static Serde<Outgoing> serde() {
    return Serdes.serdeFrom(
        (topic, record) -> record.value, (topic, value) -> internal(FIRST_PARTITION, value));
  }
}
