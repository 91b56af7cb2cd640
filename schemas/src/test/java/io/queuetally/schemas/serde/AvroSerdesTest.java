package io.queuetally.schemas.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.events.Node;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.junit.jupiter.api.Test;

/** Holds for any serde that the factory loads. The confluent profile names Confluent's. */
class AvroSerdesTest {
  static final Event EVENT =
      new Event(
          "prod",
          Instant.parse("2026-01-05T10:00:00Z"),
          7,
          Node.newBuilder().setId("n").setCapacity(Map.of("cpu", 1000L)).build());

  private final Serde<SpecificRecord> serde =
      AvroSerdes.create(
          Map.of(
              AvroSerdes.REGISTRY_URL,
              "mock://" + UUID.randomUUID(),
              AvroSerdes.SERDE_CLASS,
              System.getProperty(AvroSerdes.SERDE_CLASS, RegistryAvroSerde.class.getName())));

  @Test
  void aValueIsAZeroTheSchemasIdAndPlainAvro() throws IOException {
    byte[] bytes = serde.serializer().serialize("inventory", EVENT.envelope());

    assertThat(bytes).startsWith(0, 0, 0, 0, 1);
    BinaryDecoder body = DecoderFactory.get().binaryDecoder(bytes, 5, bytes.length - 5, null);
    assertThat(body.readString()).isEqualTo("prod");
    assertThat(body.readLong()).isEqualTo(1767607200000L);
    assertThat(Event.from(serde.deserializer().deserialize("inventory", bytes))).contains(EVENT);
  }

  @Test
  void nullStaysNull() {
    assertThat(serde.serializer().serialize("inventory", null)).isNull();
    assertThat(serde.deserializer().deserialize("inventory", (byte[]) null)).isNull();
  }

  @Test
  void otherBytesAreRefused() {
    byte[] good = serde.serializer().serialize("inventory", EVENT.envelope());
    byte[] hugeString = {0, 0, 0, 0, 1, -2, -1, -1, -1, 7};
    for (byte[] bad : List.of("{}".getBytes(UTF_8), Arrays.copyOf(good, 9), hugeString)) {
      assertThatThrownBy(() -> serde.deserializer().deserialize("inventory", bad))
          .isInstanceOf(SerializationException.class);
    }
  }

  @Test
  void anUnknownSerdeClassIsNamed() {
    assertThatThrownBy(() -> AvroSerdes.create(Map.of(AvroSerdes.SERDE_CLASS, "no.Such")))
        .hasMessageContaining("no.Such");
  }
}
