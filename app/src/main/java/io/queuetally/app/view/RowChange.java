package io.queuetally.app.view;

import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * One record of a row topic.
 *
 * @param epoch 0 for a deletion, which does not carry it
 * @param row null for a deletion
 */
record RowChange(List<String> key, long epoch, long revision, @Nullable SpecificRecord row) {
  static RowChange of(List<String> key, SpecificRecord row) {
    return new RowChange(key, number(row, "epoch"), number(row, "revision"), row);
  }

  static RowChange deletion(List<String> key, long revision) {
    return new RowChange(key, 0, revision, null);
  }

  private static long number(SpecificRecord row, String field) {
    return (Long) row.get(row.getSchema().getField(field).pos());
  }
}
