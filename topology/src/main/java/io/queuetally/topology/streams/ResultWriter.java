package io.queuetally.topology.streams;

import io.queuetally.schemas.serde.RegistryAvroSerde;
import io.queuetally.topology.journal.Out;
import io.queuetally.topology.wire.CommonResults;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;

/** Encodes one task's results, by the short cut where that applies and otherwise with the serde. */
final class ResultWriter {
  private final PatientSerde serde;
  private final Out out = new Out();

  /** The schema's id for each topic, as the serde has put it before a value. */
  private final Map<String, byte[]> headers = new HashMap<>();

  ResultWriter(PatientSerde serde) {
    this.serde = serde;
  }

  byte[] write(String topic, SpecificRecord value) {
    byte[] header = headers.get(topic);
    out.clear();
    if (header != null && CommonResults.write(value, out.raw(header, header.length))) {
      return out.toBytes();
    }
    byte[] encoded = serde.encode(topic, value);
    if (header == null && serde.isOwn()) {
      headers.put(topic, Arrays.copyOf(encoded, RegistryAvroSerde.HEADER_BYTES));
    }
    return encoded;
  }
}
