package io.queuetally.schemas.serde;

import io.queuetally.schemas.results.QueueRow;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumWriter;
import org.jspecify.annotations.Nullable;

/**
 * Avro's writer, with a shortcut for each of the two things that history's steps are mostly made
 * of.
 */
final class QuickDatumWriter<T> extends SpecificDatumWriter<T> {
  QuickDatumWriter(Schema schema) {
    super(schema, modelOf(schema));
  }

  /**
   * Rows go through their generated encoders, which are faster. Events do not, since those encoders
   * would not name a field that a producer has left null.
   */
  private static SpecificData modelOf(Schema schema) {
    SpecificData model = new SpecificData();
    SpecificData.getForSchema(schema).getConversions().forEach(model::addLogicalTypeConversion);
    model.setCustomCoders(schema.getNamespace().equals(QueueRow.getClassSchema().getNamespace()));
    return model;
  }

  /** Avro would look an optional value's branch up by the name of its type. */
  @Override
  protected int resolveUnion(Schema union, @Nullable Object value) {
    List<Schema> branches = union.getTypes();
    boolean optional = branches.size() == 2 && branches.get(0).getType() == Schema.Type.NULL;
    return optional ? (value == null ? 0 : 1) : super.resolveUnion(union, value);
  }

  /** Avro would copy each decimal's bytes twice. */
  @Override
  protected void writeBytes(Object value, Encoder out) throws IOException {
    ByteBuffer bytes = (ByteBuffer) value;
    if (bytes.hasArray()) {
      out.writeBytes(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    } else {
      super.writeBytes(value, out);
    }
  }
}
