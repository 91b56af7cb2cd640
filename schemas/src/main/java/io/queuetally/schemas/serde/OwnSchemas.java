package io.queuetally.schemas.serde;

import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.ResultTopic;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The schemas of the topics' values: the only ones that a record may be read as. */
final class OwnSchemas {
  private static final Map<String, Schema> BY_NAME =
      Stream.concat(
              Arrays.stream(InputTopic.values()).map(InputTopic::schema),
              Arrays.stream(ResultTopic.values()).map(ResultTopic::schema))
          .collect(Collectors.toUnmodifiableMap(Schema::getFullName, schema -> schema));

  private OwnSchemas() {}

  static @Nullable Schema named(String fullName) {
    return BY_NAME.get(fullName);
  }
}
