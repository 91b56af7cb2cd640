package io.queuetally.schemas.serde;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Generated records in Confluent's wire format: a zero byte, the schema's id in four bytes, then
 * the Avro binary encoding. It also reads a one and a GUID in place of the zero and the id, and
 * either from a {@link SchemaIdHeader}. Subjects are named {@code <topic>-value}. Safe for several
 * threads.
 */
public final class RegistryAvroSerde<T extends SpecificRecord> implements Serde<T> {
  /** The zero byte and the id. */
  public static final int HEADER_BYTES = 5;

  private static final int GUID_HEADER_BYTES = 17;

  private static final EncoderFactory ENCODERS = new EncoderFactory().configureBufferSize(256);

  /** A producer on the wrong registry must not cost a call for each of its records. */
  private static final Duration MISS_MEMORY = Duration.ofSeconds(1);

  private record Miss(long nanos, UnknownSchemaException error) {}

  private record Writer<T>(int schemaId, SpecificDatumWriter<T> datum) {}

  /** By the record's class, and then by topic. */
  private final Map<Class<?>, Map<String, Writer<T>>> writers = new ConcurrentHashMap<>();

  /** By the schema's id or GUID. */
  private final Map<Object, DatumReader<T>> readers = new ConcurrentHashMap<>();

  private final Map<Object, Miss> misses = new ConcurrentHashMap<>();

  private @Nullable SchemaRegistry registry;
  private boolean registers;
  private boolean isKey;

  @Override
  public void configure(Map<String, ?> settings, boolean isKey) {
    AvroSerdes.trustGeneratedClasses();
    registry = SchemaRegistry.connect(settings);
    registers = !"false".equalsIgnoreCase(String.valueOf(settings.get("auto.register.schemas")));
    this.isKey = isKey;
  }

  @Override
  public Serializer<T> serializer() {
    return this::serialize;
  }

  @Override
  public Deserializer<T> deserializer() {
    return new Deserializer<>() {
      @Override
      public @Nullable T deserialize(String topic, byte @Nullable [] bytes) {
        return decode(bytes);
      }

      @Override
      public @Nullable T deserialize(String topic, Headers headers, byte @Nullable [] bytes) {
        String name = isKey ? SchemaIdHeader.OF_KEY : SchemaIdHeader.OF_VALUE;
        return decode(SchemaIdHeader.prefixed(headers.lastHeader(name), bytes));
      }
    };
  }

  private byte @Nullable [] serialize(String topic, @Nullable T record) {
    if (record == null) {
      return null;
    }
    Writer<T> writer = writerOf(topic, record);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
    BinaryEncoder encoder = ENCODERS.binaryEncoder(bytes, null);
    bytes.writeBytes(ByteBuffer.allocate(HEADER_BYTES).putInt(1, writer.schemaId()).array());
    try {
      writer.datum().write(record, encoder);
      encoder.flush();
    } catch (IOException | RuntimeException e) {
      throw new SerializationException(
          "cannot encode " + record.getSchema().getName() + ": " + e.getMessage(), e);
    }
    return bytes.toByteArray();
  }

  private Writer<T> writerOf(String topic, T record) {
    Map<String, Writer<T>> byTopic =
        writers.computeIfAbsent(record.getClass(), first -> new ConcurrentHashMap<>());
    Writer<T> known = byTopic.get(topic);
    return known != null
        ? known
        : byTopic.computeIfAbsent(topic, first -> newWriter(topic, record.getSchema()));
  }

  private Writer<T> newWriter(String topic, Schema schema) {
    String subject = topic + (isKey ? "-key" : "-value");
    int id = registers ? registry().register(subject, schema) : registry().idOf(subject, schema);
    return new Writer<>(id, new QuickDatumWriter<>(schema));
  }

  private @Nullable T decode(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    boolean hasGuid = bytes.length >= GUID_HEADER_BYTES && bytes[0] == 1;
    if (!hasGuid && (bytes.length < HEADER_BYTES || bytes[0] != 0)) {
      throw new SerializationException("the value is not in the schema registry's wire format");
    }
    ByteBuffer header = ByteBuffer.wrap(bytes).position(1);
    DatumReader<T> reader =
        readers.computeIfAbsent(
            hasGuid ? new UUID(header.getLong(), header.getLong()) : header.getInt(),
            this::newReader);
    BinaryDecoder decoder =
        DecoderFactory.get().binaryDecoder(bytes, header.position(), header.remaining(), null);
    try {
      T record = reader.read(null, decoder);
      if (!decoder.isEnd()) {
        throw new IOException("bytes follow the record");
      }
      return record;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      // A writer's schema may be recursive, and a record nested as deep as it is long.
      throw new SerializationException("the value does not match its Avro schema: " + e, e);
    }
  }

  private DatumReader<T> newReader(Object id) {
    misses.values().removeIf(old -> System.nanoTime() - old.nanos() > MISS_MEMORY.toNanos());
    Miss miss = misses.get(id);
    if (miss != null) {
      throw miss.error();
    }
    try {
      return readerOf(
          id, id instanceof UUID guid ? registry().schema(guid) : registry().schema((Integer) id));
    } catch (UnknownSchemaException e) {
      misses.put(id, new Miss(System.nanoTime(), e));
      throw e;
    }
  }

  private DatumReader<T> readerOf(Object id, Schema written) {
    Schema own = OwnSchemas.named(written.getFullName());
    if (own == null) {
      throw new UnknownSchemaException(
          "schema " + id + " describes " + written.getFullName() + ", not a Queuetally record");
    }

    return new SpecificDatumReader<>(written, own, SpecificData.getForSchema(own));
  }

  private SchemaRegistry registry() {
    return requireNonNull(registry, "configure() has not been called");
  }
}
