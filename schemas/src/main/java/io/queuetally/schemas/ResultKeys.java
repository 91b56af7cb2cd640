package io.queuetally.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.kafka.common.utils.Utils;

/** The keys of result records: JSON arrays of strings, the cluster first. */
public final class ResultKeys {
  private static final ObjectMapper JSON = new ObjectMapper();

  private ResultKeys() {}

  public static byte[] encode(String... parts) {
    StringBuilder key = new StringBuilder(96).append('[');
    for (String part : parts) {
      JsonStringEncoder.getInstance()
          .quoteAsString(part, key.append(key.length() > 1 ? ",\"" : "\""));
      key.append('"');
    }
    return key.append(']').toString().getBytes(UTF_8);
  }

  public static List<String> decode(byte[] key) {
    try {
      return List.of(JSON.readValue(key, String[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The Kafka partition of a result topic that holds all of a cluster's records. */
  public static int partitionOf(String cluster, int partitions) {
    return Utils.toPositive(Utils.murmur2(cluster.getBytes(UTF_8))) % partitions;
  }
}
