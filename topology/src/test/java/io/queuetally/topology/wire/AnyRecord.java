package io.queuetally.topology.wire;

import io.queuetally.schemas.serde.AvroSerdes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;

/** Random records made from their schema, so that a new field is covered without a new test. */
final class AnyRecord {
  private static final List<String> TEXTS =
      List.of("", "*", "cpu", "memory", "Claimed", "Zürich", "𝄞", "long".repeat(100));

  private AnyRecord() {}

  static SpecificRecord of(Schema schema, Random random) {
    AvroSerdes.trustGeneratedClasses();
    SpecificRecord record = (SpecificRecord) SpecificData.get().newRecord(null, schema);
    schema.getFields().forEach(field -> record.put(field.pos(), value(field.schema(), random)));
    return record;
  }

  static String text(Random random) {
    return random.nextBoolean()
        ? TEXTS.get(random.nextInt(TEXTS.size()))
        : "n" + random.nextInt(9999);
  }

  private static Object value(Schema schema, Random random) {
    return switch (schema.getType()) {
      case NULL -> null;
      case BOOLEAN -> random.nextBoolean();
      case DOUBLE -> random.nextGaussian();
      case STRING -> text(random);
      case LONG -> {
        long number = random.nextLong() >> random.nextInt(Long.SIZE);
        yield schema.getLogicalType() == null ? number : Instant.ofEpochMilli(number >> 16);
      }
      case BYTES -> {
        BigInteger number = new BigInteger(random.nextInt(130), random);
        yield new BigDecimal(random.nextBoolean() ? number : number.negate());
      }
      case UNION -> value(schema.getTypes().get(random.nextInt(schema.getTypes().size())), random);
      case RECORD -> of(schema, random);
      case ARRAY ->
          Stream.generate(() -> value(schema.getElementType(), random))
              .limit(random.nextInt(4))
              .toList();
      case MAP -> {
        Map<String, Object> map = new HashMap<>();
        for (int left = random.nextInt(4); left > 0; left--) {
          map.put(text(random), value(schema.getValueType(), random));
        }
        yield map;
      }
      default -> throw new AssertionError(schema);
    };
  }
}
