package io.queuetally.benchmarks.comparison.contenders;

import io.queuetally.benchmarks.comparison.rig.Answers;
import io.queuetally.benchmarks.comparison.rig.BrokerJvm;
import io.queuetally.benchmarks.comparison.rig.Readers;
import io.queuetally.benchmarks.comparison.workload.Expected;
import io.queuetally.schemas.Event;
import io.queuetally.schemas.serde.AvroSerdes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;

/** Reads and decodes every event on all cores, does nothing else, and prints a checksum. */
public final class CeilingMain {
  private CeilingMain() {}

  @SuppressWarnings("FutureReturnValueIgnored")
  public static void main(String[] arguments) throws IOException {
    Map<String, Object> settings = Launch.settings(arguments);
    settings.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5000);
    settings.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
    // A fetch of partitions that are already finished must not hold up those that are not.
    settings.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
    int cores = Runtime.getRuntime().availableProcessors();
    int threads =
        Math.min(
            BrokerJvm.PARTITIONS,
            Integer.parseInt(settings.getOrDefault("threads", cores).toString()));
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    IntStream.range(0, threads)
        .mapToObj(
            share -> CompletableFuture.supplyAsync(() -> read(settings, share, threads), pool))
        .reduce((some, more) -> some.thenCombine(more, Long::sum))
        .orElseThrow()
        .whenComplete((checksum, failure) -> Answers.give(failure == null ? checksum : failure));
    Launch.awaitDismissal();
    System.exit(0);
  }

  private static long read(Map<String, Object> settings, int share, int shares) {
    List<TopicPartition> own =
        BrokerJvm.inputPartitions().stream()
            .filter(partition -> partition.partition() % shares == share)
            .toList();
    Deserializer<SpecificRecord> avro = AvroSerdes.create(settings).deserializer();
    LongAdder checksum = new LongAdder();
    Readers.readAll(
        settings,
        own,
        record ->
            checksum.add(
                Expected.checksumOf(
                    Event.from(avro.deserialize(record.topic(), record.value())).orElseThrow())));
    return checksum.sum();
  }
}
