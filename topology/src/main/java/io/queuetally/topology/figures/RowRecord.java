package io.queuetally.topology.figures;

import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a row's Avro record, by their paths in the catalogue. */
public final class RowRecord {
  private final SpecificRecordBase record;

  public RowRecord(SpecificRecord record) {
    this.record = (SpecificRecordBase) record;
  }

  /** The row that it is of. */
  public Series series(Section section) {
    return new Series(
        section,
        (String) record.get(section.nameField()),
        section == Section.QUEUES ? (String) record.get("partition") : "");
  }

  public long count(Field field) {
    return value(field) instanceof Long count ? count : 0;
  }

  @SuppressWarnings("unchecked") // The field's shape says what its map holds.
  public <V> Map<String, V> byResource(Field field) {
    return value(field) instanceof Map<?, ?> map ? (Map<String, V>) map : Map.of();
  }

  private @Nullable Object value(Field field) {
    Object outer = record.get(field.outer());
    if (field.inner() == null || outer == null) {
      return outer;
    }
    return outer instanceof Map<?, ?> map
        ? map.get(field.inner())
        : ((SpecificRecordBase) outer).get(field.inner());
  }
}
