package io.queuetally.topology.wire;

import static io.queuetally.schemas.serde.RegistryAvroSerde.HEADER_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventType;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.events.AllocationEvent;
import io.queuetally.schemas.events.Ask;
import io.queuetally.schemas.events.Heartbeat;
import io.queuetally.schemas.serde.AvroSerdes;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.Serde;
import org.junit.jupiter.api.Test;

/** The short cut against Avro's own reader. */
class CommonEventsTest {
  private static final String TOPIC = "wire";
  private static final Set<EventType> COMMON =
      EnumSet.of(EventType.SLOT, EventType.APPLICATION, EventType.ASK, EventType.ALLOCATION);

  private final Serde<SpecificRecord> serde =
      AvroSerdes.create(Map.of(AvroSerdes.REGISTRY_URL, "mock://common-events"));
  private final CommonEvents common = new CommonEvents();
  private final Random random = new Random(1);

  @Test
  void readsEveryFieldOfTheCommonEventsAndLeavesTheOthers() {
    for (int round = 0; round < 5000; round++) {
      Event event = anyEvent();
      assertThat(common.read(event.type().topic(), encode(event), HEADER_BYTES))
          .isEqualTo(COMMON.contains(event.type()) ? event : null);
    }
  }

  @Test
  void whateverItMakesOfDamagedBytesAvroMakesOfThemToo() {
    int read = 0;
    for (int round = 0; round < 50_000; round++) {
      Event event = anyEvent();
      byte[] bytes = damage(encode(event));
      Event direct = common.read(event.type().topic(), bytes, HEADER_BYTES);
      if (direct != null) {
        assertThat(Event.from(serde.deserializer().deserialize(TOPIC, bytes))).contains(direct);
        read++;
      }
    }
    assertThat(read).isBetween(1000, 25_000);
  }

  @Test
  void anEnvelopeWithTwoBodiesIsLeftToAvro() {
    Ask ask = new Ask("a", "1", "*", "", 1L, Map.of());
    AllocationEvent both =
        new AllocationEvent(
            "c", Instant.EPOCH, 0L, null, ask, null, new Heartbeat(List.of(), null));
    byte[] bytes = serde.serializer().serialize(TOPIC + "-allocations", both);
    assertThat(common.read(InputTopic.ALLOCATIONS, bytes, HEADER_BYTES)).isNull();
  }

  private Event anyEvent() {
    EventType[] types = EventType.values();
    EventType type = types[random.nextInt(types.length)];
    return new Event(
        AnyRecord.text(random),
        Instant.ofEpochMilli(random.nextInt()),
        random.nextLong(),
        AnyRecord.of(type.schema(), random));
  }

  private byte[] encode(Event event) {
    return serde.serializer().serialize(TOPIC + event.type().topic(), event.envelope());
  }

  private byte[] damage(byte[] bytes) {
    int place = HEADER_BYTES + random.nextInt(bytes.length - HEADER_BYTES);
    if (random.nextInt(10) == 0) {
      return Arrays.copyOf(bytes, random.nextBoolean() ? place : bytes.length + 1);
    }
    bytes[place] = (byte) (random.nextBoolean() ? random.nextInt(5) : random.nextInt());
    return bytes;
  }
}
