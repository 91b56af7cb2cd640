package io.queuetally.app.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.Failure;
import io.queuetally.results.CommittedLog;
import io.queuetally.schemas.KafkaCalls;
import io.queuetally.topology.storage.UnreadableStateException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The deployment topic: JSON records in one partition. Of instances that start at once, the first
 * to write an epoch's record wins, and only records with its id amend it.
 */
final class DeploymentLog implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  static final ObjectMapper JSON =
      new ObjectMapper()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .registerModule(new JavaTimeModule());

  private final Connection connection;
  private final String topic;
  private final CommittedLog log;
  private @Nullable Deployment current;

  DeploymentLog(Connection connection) {
    this.connection = connection;
    topic = Deployment.topic(connection.topics());
    log = new CommittedLog(connection.kafkaSettings(), List.of(topic), PATIENCE);
  }

  Optional<Deployment> current() {
    log.readToEnd(this::add);
    return Optional.ofNullable(current);
  }

  /** Writes the record, and gives whichever holds afterwards. */
  Deployment propose(Deployment deployment) {
    byte[] json = Uncheck.get(() -> JSON.writeValueAsBytes(deployment));
    try (Producer<byte[], byte[]> producer = connection.newProducer()) {
      KafkaCalls.await(
          producer.send(new ProducerRecord<>(topic, 0, deployment.id().getBytes(UTF_8), json)));
    }
    return current().orElseThrow();
  }

  private void add(ConsumerRecord<byte[], byte[]> record) {
    Deployment read;
    try {
      read = JSON.readValue(record.value(), Deployment.class);
    } catch (IOException | IllegalArgumentException e) {
      if (e.getCause() instanceof UnreadableStateException newer) {
        throw Failure.failed(String.valueOf(newer.getMessage()), e);
      }
      throw Failure.failed(
          topic + " holds a record that is not Queuetally's; give another --topic-prefix", e);
    }
    if (current == null || read.epoch() > current.epoch()) {
      current = read;
    } else if (read.id().equals(current.id())) {
      current = read.with(read.history(), current.schemas());
    }
  }

  @Override
  public void close() {
    log.close();
  }
}
