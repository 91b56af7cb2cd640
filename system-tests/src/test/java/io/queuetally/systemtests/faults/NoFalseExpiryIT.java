package io.queuetally.systemtests.faults;

import static io.queuetally.systemtests.faults.SteadyPool.CLUSTER;
import static io.queuetally.systemtests.faults.SteadyPool.ROUNDS_PER_LIFETIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.app.deployment.Pipeline;
import io.queuetally.app.deployment.PipelineSettings;
import io.queuetally.app.kafka.Closer;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.EmbeddedKafka;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.KafkaCalls;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.Topics;
import io.queuetally.schemas.results.ClusterRevision;
import io.queuetally.schemas.results.GroupRow;
import io.queuetally.topology.control.PipelineClient;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Slots that keep advertising stay in every row and every history record that is published. */
class NoFalseExpiryIT {
  private static final int PARTITIONS = 3;

  private static EmbeddedKafka kafka;

  @TempDir Path state;
  private final Closer parts = new Closer();
  private final Violations violations = new Violations();
  private Connection connection;
  private Pipeline pipeline;
  private PipelineClient client;
  private Observer observer;
  private SteadyPool pool;
  private Sent sent;

  @BeforeAll
  static void startKafka() {
    kafka = EmbeddedKafka.temporary();
  }

  @AfterAll
  static void stopKafka() {
    kafka.close();
  }

  @AfterEach
  void stopPipeline() {
    parts.close();
  }

  @Test
  void afterThePipelineWasDownForLongerThanTheAdsLive() throws InterruptedException {
    Duration interval = Duration.ofSeconds(1);
    startWithAWholePool("down.", interval);

    pipeline.close();
    Instant adsHaveLapsed = Instant.now().plus(interval.multipliedBy(ROUNDS_PER_LIFETIME));
    advertise(310);
    Waits.until("a lifetime on the wall clock too", () -> Instant.now().isAfter(adsHaveLapsed));
    // Small reads make it commit and publish often while its partitions are far apart in time.
    startPipeline(
        Map.of(
            "main.consumer.max.partition.fetch.bytes", "1",
            "main.consumer.fetch.max.bytes", "1",
            "max.poll.records", "10"));

    assertNoSlotWentMissing();
  }

  @Test
  void whileOnePartitionLagsForLongerThanTheAdsLive() throws InterruptedException {
    startWithAWholePool("lag.", Duration.ofMinutes(5));
    int lagging = sent.events(CLUSTER).get(0).partition(PARTITIONS);

    try (Producer<byte[], byte[]> blocker = holdBack(lagging)) {
      advertise(40);
      Waits.until("the clock to pass 13 lifetimes", () -> pool.clock().equals(last().getAsOf()));
      Waits.until("history to follow it", () -> pool.clock().equals(last().getHistoryAsOf()));
      assertThat(slots(SteadyPool.GROUP)).isEqualTo(SteadyPool.SLOTS);
      blocker.abortTransaction();
    }

    assertNoSlotWentMissing();
  }

  private void startWithAWholePool(String prefix, Duration interval) throws InterruptedException {
    connection = new Connection(kafka.connection().settings(), new Topics(prefix));
    startPipeline(Map.of());
    client = parts.add(new PipelineClient(connection.kafkaSettings(), connection.topics()));
    observer = parts.add(new Observer(connection, violations));
    sent = new Sent(parts.add(connection.newPublisher()));
    pool = new SteadyPool(1, interval);
    advertise(1);
    client.awaitSettled(Waits.PATIENCE);
    observer.expectWholePool();
  }

  private void startPipeline(Map<String, String> settings) throws InterruptedException {
    pipeline =
        parts.add(
            new Pipeline(
                connection.withDefaults(settings), PipelineSettings.of(PARTITIONS), state));
    pipeline.awaitRunning();
  }

  private void advertise(int rounds) {
    for (int round = 0; round < rounds; round++) {
      pool.nextRound().forEach(sent::publish);
      sent.flush();
    }
  }

  /** The pipeline cannot read past a transaction that is still open. */
  private Producer<byte[], byte[]> holdBack(int partition) {
    Map<String, Object> settings = connection.kafkaSettings();
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, "blocker");
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) Waits.PATIENCE.toMillis());
    Producer<byte[], byte[]> producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    producer.initTransactions();
    producer.beginTransaction();
    String ads = connection.topics().name(InputTopic.ADS);
    KafkaCalls.await(producer.send(new ProducerRecord<>(ads, partition, null, new byte[0])));
    return producer;
  }

  private void assertNoSlotWentMissing() {
    client.awaitSettled(Waits.PATIENCE);
    FinalRecount.compare(sent, observer, violations);

    assertThat(violations.byKind()).isEmpty();
    assertThat(slots(SteadyPool.GROUP)).isEqualTo(SteadyPool.SLOTS);
    assertThat(slots(SteadyPool.VISITORS))
        .as("ads that were not renewed do expire")
        .isEqualTo(ROUNDS_PER_LIFETIME);
  }

  private ClusterRevision last() {
    return observer.published(CLUSTER).cluster(CLUSTER);
  }

  private long slots(String group) {
    var rows = observer.published(CLUSTER).records(ResultTopic.STATE_COUNTS);
    return SteadyPool.slots((GroupRow) rows.get(List.of(CLUSTER, group)));
  }
}
