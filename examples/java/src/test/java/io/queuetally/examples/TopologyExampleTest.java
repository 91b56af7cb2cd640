package io.queuetally.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.Topics;
import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.results.GroupRow;
import io.queuetally.schemas.serde.AvroSerdes;
import io.queuetally.topology.TallySettings;
import io.queuetally.topology.TallyTopology;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.Test;

class TopologyExampleTest {
  /** A mock:// registry lives in this JVM. */
  private static final Map<String, String> SERDE = Map.of("schema.registry.url", "mock://example");

  @Test
  void aClaimedSlotIsCountedInTheTotal() {
    Properties settings = new Properties();
    settings.putAll(TallyTopology.streamsDefaults());
    try (TopologyTestDriver driver =
        new TopologyTestDriver(TallyTopology.build(TallySettings.of(1, SERDE)), settings)) {
      Slot slot = Slot.newBuilder().setName("slot1@a").setState("Claimed").build();
      Event event = new Event("prod", Instant.now(), slot);
      driver
          .createInputTopic(
              Topics.DEFAULT.name(InputTopic.ADS),
              new StringSerializer(),
              AvroSerdes.create(SERDE).serializer())
          .pipeInput(event.key(), event.envelope());
      // Each stage passes its work on at a tick of the wall clock.
      for (int tick = 0; tick < 10; tick++) {
        driver.advanceWallClockTime(Duration.ofSeconds(1));
      }

      Map<String, GroupRow> rows =
          driver
              .createOutputTopic(
                  Topics.DEFAULT.name(ResultTopic.STATE_COUNTS),
                  new StringDeserializer(),
                  AvroSerdes.<GroupRow>create(SERDE).deserializer())
              .readKeyValuesToMap();
      assertEquals(1, rows.get("[\"prod\",\"Total\"]").getSlots().get("Claimed"));
    }
  }
}
