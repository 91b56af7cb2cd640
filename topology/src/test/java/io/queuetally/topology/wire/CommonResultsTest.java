package io.queuetally.topology.wire;

import static io.queuetally.schemas.serde.RegistryAvroSerde.HEADER_BYTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.HistoryFigure;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.schemas.serde.AvroSerdes;
import io.queuetally.topology.journal.Out;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.Serde;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The short cut against Avro's own writer. */
class CommonResultsTest {
  private final Serde<SpecificRecord> serde =
      AvroSerdes.create(Map.of(AvroSerdes.REGISTRY_URL, "mock://common-results"));
  private final Random random = new Random(1);

  @ParameterizedTest
  @EnumSource(names = {"HISTORY", "SLOT_HISTORY"})
  void writesTheSameBytes(ResultTopic topic) {
    for (int round = 0; round < 5000; round++) {
      SpecificRecord record = AnyRecord.of(topic.schema(), random);
      byte[] expected = serde.serializer().serialize(topic.baseName(), record);
      Out out = new Out().raw(expected, HEADER_BYTES);
      assertThat(CommonResults.write(record, out)).isTrue();
      assertThat(out.toBytes()).isEqualTo(expected);
    }
  }

  @Test
  void aNumberThatTheSchemaCannotHoldIsLeftToAvro() {
    HistoryStep step = (HistoryStep) AnyRecord.of(ResultTopic.HISTORY.schema(), random);
    step.setFigures(List.of(new HistoryFigure("f", null, BigDecimal.TEN.pow(76), BigDecimal.ONE)));
    assertThat(CommonResults.write(step, new Out())).isFalse();
  }
}
