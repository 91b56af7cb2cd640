package io.queuetally.topology.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.events.Ask;
import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.serde.AvroSerdes;
import io.queuetally.schemas.serde.SchemaRegistry;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Map;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;

class EventReaderTest {
  private static final Map<String, String> SETTINGS =
      Map.of(AvroSerdes.REGISTRY_URL, "mock://event-reader");

  private final PatientSerde serde = new PatientSerde(SETTINGS);
  private final EventReader reader = new EventReader(serde);

  @Test
  void theSameBytesUnderAProducersOtherSchemaAreReadByThatSchema() {
    Slot slot = Slot.newBuilder().setName("s").setArch("first").setOpSys("second").build();
    byte[] own = serde.encode("ads", new Event("c", Instant.EPOCH, slot).envelope());
    String swapped =
        InputTopic.ADS
            .schema()
            .toString()
            .replace("\"arch\"", "\"swap\"")
            .replace("\"opSys\"", "\"arch\"")
            .replace("\"swap\"", "\"opSys\"");
    int id = SchemaRegistry.connect(SETTINGS).register("other", new Schema.Parser().parse(swapped));
    byte[] other = ByteBuffer.wrap(own.clone()).putInt(1, id).array();

    for (int round = 0; round < 3; round++) {
      assertThat(((Slot) reader.read("ads", own).body()).getArch()).isEqualTo("first");
      assertThat(((Slot) reader.read("ads", other).body()).getArch()).isEqualTo("second");
    }
  }

  @Test
  void eventsOfItsOwnSchemaShareTheirResources() {
    Ask ask = new Ask("a", "1", "*", "", 1L, Map.of("cpu", 1000L));
    byte[] bytes = serde.encode("allocations", new Event("c", Instant.EPOCH, ask).envelope());
    assertThat(reader.read("allocations", bytes).body()).isEqualTo(ask);
    assertThat(((Ask) reader.read("allocations", bytes).body()).getSize())
        .isSameAs(((Ask) reader.read("allocations", bytes).body()).getSize());
  }
}
