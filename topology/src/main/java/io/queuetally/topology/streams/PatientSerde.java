package io.queuetally.topology.streams;

import io.queuetally.schemas.serde.AvroSerdes;
import io.queuetally.schemas.serde.RegistryAvroSerde;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The configured Avro serde, waiting out any registry outage. If the wait outlasts the transaction,
 * the broker aborts it and Streams reads the same records again, so nothing is lost.
 */
final class PatientSerde {
  private static final Logger LOG = LoggerFactory.getLogger(PatientSerde.class);
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 2000;

  private final Serde<SpecificRecord> serde;
  private final Serializer<SpecificRecord> serializer;
  private final Deserializer<SpecificRecord> deserializer;

  PatientSerde(Map<String, ?> settings) {
    Map<String, Object> specific = new HashMap<>(settings);
    specific.put("specific.avro.reader", true);
    serde = AvroSerdes.create(specific);
    serializer = serde.serializer();
    deserializer = serde.deserializer();
  }

  byte[] encode(String topic, SpecificRecord record) {
    return patiently(() -> serializer.serialize(topic, record));
  }

  SpecificRecord decode(String topic, byte[] value) {
    return patiently(() -> deserializer.deserialize(topic, value));
  }

  /** Another serde may frame or encrypt values in its own way. */
  boolean isOwn() {
    return serde instanceof RegistryAvroSerde;
  }

  /** Whether a decoded value is laid out as its class is. Another serde cannot say. */
  boolean needsNoResolution(byte[] value) {
    return serde instanceof RegistryAvroSerde<?> own && own.needsNoResolution(value);
  }

  private static <T> T patiently(Supplier<T> call) {
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      try {
        return call.get();
      } catch (RuntimeException e) {
        if (e instanceof InterruptException || !isOutage(e)) {
          throw e;
        }
        if (pause == FIRST_PAUSE_MILLIS) {
          LOG.warn("Events wait until the registry answers: {}", e.getMessage());
        }
        Utils.sleep(pause);
        if (Thread.interrupted()) {
          throw new InterruptException("stopped while waiting for the registry");
        }
      }
    }
  }

  /** Other serdes report an outage as one of Kafka's API errors, or wrap the network's own. */
  private static boolean isOutage(@Nullable Throwable error) {
    return error != null
        && (error instanceof ApiException
            || error instanceof SocketException
            || error instanceof UnknownHostException
            || error instanceof InterruptedIOException
            || error instanceof SSLException
            || isOutage(error.getCause()));
  }
}
