package io.queuetally.benchmarks.comparison.rig;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Consumers outside any group. */
public final class Readers {
  private Readers() {}

  /** Reads what is committed to these partitions, from their start. */
  public static KafkaConsumer<byte[], byte[]> committed(
      Map<String, ?> kafkaSettings, List<TopicPartition> partitions) {
    Map<String, Object> settings = new HashMap<>(kafkaSettings);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    KafkaConsumer<byte[], byte[]> consumer = open(settings);
    consumer.assign(partitions);
    return consumer;
  }

  /** Hands over every committed record, up to the last that had been written before this call. */
  public static void readAll(
      Map<String, ?> kafkaSettings,
      List<TopicPartition> partitions,
      Consumer<ConsumerRecord<byte[], byte[]>> reader) {
    Map<TopicPartition, Long> ends;
    try (KafkaConsumer<byte[], byte[]> uncommitted = open(new HashMap<>(kafkaSettings))) {
      ends = new HashMap<>(uncommitted.endOffsets(partitions));
    }
    try (KafkaConsumer<byte[], byte[]> consumer = committed(kafkaSettings, partitions)) {
      while (!ends.isEmpty()) {
        consumer.poll(Duration.ofMillis(20)).forEach(reader);
        ends.entrySet().removeIf(end -> consumer.position(end.getKey()) >= end.getValue());
      }
      // A polite close would wait for the fetch in flight.
      consumer.close(org.apache.kafka.clients.consumer.CloseOptions.timeout(Duration.ZERO));
    }
  }

  private static KafkaConsumer<byte[], byte[]> open(Map<String, Object> settings) {
    return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }
}
