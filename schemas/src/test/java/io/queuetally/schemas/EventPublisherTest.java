package io.queuetally.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.queuetally.schemas.events.Application;
import io.queuetally.schemas.events.Ask;
import io.queuetally.schemas.events.Heartbeat;
import io.queuetally.schemas.events.Node;
import io.queuetally.schemas.events.Queue;
import io.queuetally.schemas.serde.AvroSerdes;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

class EventPublisherTest {
  private static final Instant TIME = Instant.parse("2026-01-05T10:00:00Z");

  private final MockProducer<byte[], byte[]> producer =
      new MockProducer<>(
          twoAdsPartitions(), false, null, new ByteArraySerializer(), new ByteArraySerializer());
  private final EventPublisher publisher =
      new EventPublisher(
          AvroSerdes.create(Map.of(AvroSerdes.REGISTRY_URL, "mock://publisher")),
          producer,
          new Topics(""));

  @Test
  void anApplicationSharesItsKeyWithItsAsksAndAQueueHasOneKeyHoweverItIsSpelt() {
    publish(Application.newBuilder().setId("a").setQueue("q").setState("RUNNING").build());
    publish(Ask.newBuilder().setApplication("a").setId("1").setContainers(1).build());
    publish(Queue.newBuilder().setPath("q").build());
    publish(Queue.newBuilder().setPath("root.q").build());

    assertThat(producer.history())
        .extracting(record -> record.topic() + " " + new String(record.key(), UTF_8))
        .containsExactly(
            "allocations prod/a",
            "allocations prod/a",
            "inventory prod/root.q",
            "inventory prod/root.q");
  }

  @Test
  void aCompleteHeartbeatIsCopiedToEveryPartitionOfItsTypes() {
    publish(new Heartbeat(List.of("slot", "submitter"), TIME));

    assertThat(producer.history())
        .extracting(record -> record.topic() + " " + record.partition())
        .containsExactly("ads 0", "ads 1", "inventory null");
  }

  @Test
  void noHeartbeatVouchesForAnEventThatWasNotDelivered() {
    publish(Node.newBuilder().setId("n").build());
    producer.errorNext(new KafkaException("disk full"));

    assertThatThrownBy(() -> publish(new Heartbeat(List.of("node"), TIME)))
        .hasMessageContaining("disk full");
    assertThat(producer.history()).hasSize(1);
  }

  private void publish(SpecificRecord body) {
    publisher.publish(new Event("prod", TIME, body));
  }

  private static Cluster twoAdsPartitions() {
    List<PartitionInfo> partitions =
        IntStream.range(0, 2)
            .mapToObj(index -> new PartitionInfo("ads", index, null, null, null))
            .toList();
    return new Cluster("test", List.of(), partitions, Set.of(), Set.of());
  }
}
