package io.queuetally.topology.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.schemas.KafkaCalls;
import io.queuetally.schemas.Topics;
import io.queuetally.topology.explain.Parts;
import io.queuetally.topology.explain.PartsQuery;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Asks a running pipeline, however many instances it has. One call runs at a time. Each throws
 * {@link TimeoutException} if no pipeline answers in time.
 */
public final class PipelineClient implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);

  private final Topics topics;
  private final KafkaProducer<byte[], byte[]> producer;
  private final KafkaConsumer<byte[], byte[]> consumer;

  public PipelineClient(Map<String, ?> kafkaSettings, Topics topics) {
    this.topics = topics;
    Map<String, Object> settings = new HashMap<>(kafkaSettings);
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // A seek waits for the fetch in flight, which an idle topic holds for this long.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
    settings.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, 10_000);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /**
   * Returns once everything published before this call is in the result topics, with the number of
   * partitions of each input that the pipeline reads.
   */
  public int awaitSettled(Duration patience) {
    return ask(null, null, 0, patience).size();
  }

  /**
   * Deletes a cluster's things, rows and history, but not its slots' history. A later event starts
   * it afresh. After a time-out the drop may still happen.
   */
  public void dropCluster(String cluster, Duration patience) {
    ask(null, cluster, 0, patience);
  }

  /** Deletes a cluster's history before a time. After a time-out that may still happen. */
  public void cutHistory(String cluster, Instant before, Duration patience) {
    ask(null, cluster, before.toEpochMilli(), patience);
  }

  public Parts parts(PartsQuery query, Duration patience) {
    return ask(query, null, 0, patience).stream()
        .reduce(Parts.NONE, (some, more) -> some.plus(more, query.limit()));
  }

  private synchronized Collection<Parts> ask(
      @Nullable PartsQuery query,
      @Nullable String clusterToDrop,
      long cutBefore,
      Duration patience) {
    long start = System.nanoTime();
    TopicPartition replies = new TopicPartition(topics.replies(), 0);
    consumer.assign(List.of(replies));
    consumer.seekToEnd(List.of(replies));
    consumer.position(replies, patience);
    Request request =
        new Request(
            UUID.randomUUID().toString(), patience.toMillis(), query, clusterToDrop, cutBefore);
    send(request);
    byte[] key = request.id().getBytes(UTF_8);
    Map<Integer, Parts> answers = new HashMap<>();
    while (Duration.ofNanos(System.nanoTime() - start).compareTo(patience) < 0) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (Arrays.equals(key, record.key())) {
          Reply reply = Reply.read(record.value());
          answers.put(reply.task(), reply.parts());
          if (answers.size() == reply.tasks()) {
            return answers.values();
          }
        }
      }
    }
    throw new TimeoutException("the pipeline did not answer within " + patience.toSeconds() + " s");
  }

  private void send(Request request) {
    KafkaCalls.await(
        producer.send(new ProducerRecord<>(topics.requests(), 0, null, request.toBytes())));
  }

  @Override
  public synchronized void close() {
    producer.close(Duration.ofSeconds(5));
    consumer.close();
  }
}
