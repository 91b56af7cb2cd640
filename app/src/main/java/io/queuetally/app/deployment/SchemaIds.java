package io.queuetally.app.deployment;

import static org.apache.avro.SchemaNormalization.parsingFingerprint64;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.Failure;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.serde.SchemaRegistry;
import io.queuetally.schemas.serde.UnknownSchemaException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.avro.Schema;

/** The schema ids that a deployment's records carry. Another registry would misread them all. */
final class SchemaIds {
  private static final Duration LEARNING_TIME = Duration.ofSeconds(10);

  private final Connection connection;
  private final SchemaRegistry registry;

  SchemaIds(Connection connection) {
    this.connection = connection;
    registry = SchemaRegistry.connect(connection.serdeSettings());
  }

  /** Registers this version's schemas, and gives each id with its fingerprint. */
  Map<Integer, Long> register() {
    Map<Integer, Long> ids = new TreeMap<>();
    for (InputTopic input : InputTopic.values()) {
      try {
        add(ids, connection.topics().name(input), input.schema());
      } catch (UnknownSchemaException e) {
        // Where registering is off, producers may have brought other versions than ours.
      }
    }
    for (ResultTopic result : ResultTopic.values()) {
      try {
        add(ids, connection.topics().name(result), result.schema());
      } catch (UnknownSchemaException e) {
        throw Failure.failed(e.getMessage() + "; register it, or allow auto.register.schemas", e);
      }
    }
    return ids;
  }

  /** Fails unless the registry still gives each id in use its schema. */
  void check(Deployment deployment) {
    check(deployment, LEARNING_TIME);
  }

  /** The same, giving a replica of the registry this long to learn an id. */
  void check(Deployment deployment, Duration patience) {
    RetryPolicy<Optional<Integer>> untilKnown =
        RetryPolicy.<Optional<Integer>>builder()
            .handleIf((lost, error) -> error == null && lost.isPresent())
            .withDelay(Duration.ofMillis(250))
            .withMaxRetries(-1)
            .withMaxDuration(patience)
            .build();
    Optional<Integer> lost = Failsafe.with(untilKnown).get(() -> firstLost(deployment));
    if (lost.isPresent()) {
      throw Failure.failed(
          ("the schema registry at %s is emptied or another one: it no longer has schema %d as the"
                  + " topics use it; give the right --schema-registry, restore it, or start over"
                  + " with `queuetally reset --discard-events`")
              .formatted(connection.registryUrl(), lost.get()));
    }
  }

  private Optional<Integer> firstLost(Deployment deployment) {
    return new TreeMap<>(deployment.schemas())
        .entrySet().stream()
            .filter(used -> !resolves(used.getKey(), used.getValue()))
            .map(Map.Entry::getKey)
            .findFirst();
  }

  private boolean resolves(int id, long fingerprint) {
    try {
      return parsingFingerprint64(registry.schema(id)) == fingerprint;
    } catch (UnknownSchemaException e) {
      return false;
    }
  }

  private void add(Map<Integer, Long> ids, String topic, Schema schema) {
    String subject = topic + "-value";
    boolean registers =
        !"false".equalsIgnoreCase(connection.settings().get("auto.register.schemas"));
    int id = registers ? registry.register(subject, schema) : registry.idOf(subject, schema);
    ids.put(id, parsingFingerprint64(schema));
  }

  boolean knowsAll(Deployment deployment) {
    return firstLost(deployment).isEmpty();
  }
}
