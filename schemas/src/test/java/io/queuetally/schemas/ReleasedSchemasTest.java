package io.queuetally.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaFormatter;
import org.junit.jupiter.api.Test;

/**
 * Each folder of {@code released} holds the schemas of one version. {@code -Drecord=VERSION} writes
 * one.
 */
class ReleasedSchemasTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");

  @Test
  void everyTopicsSchemaReadsAndIsReadByThatOfEveryRelease() throws IOException {
    Map<String, Schema> current = new HashMap<>();
    Arrays.stream(InputTopic.values())
        .forEach(topic -> current.put(topic.baseName() + ".avsc", topic.schema()));
    Arrays.stream(ResultTopic.values())
        .forEach(topic -> current.put(topic.baseName() + ".avsc", topic.schema()));
    if (System.getProperty("record") != null) {
      Path folder = Files.createDirectories(RELEASED.resolve(System.getProperty("record")));
      for (Map.Entry<String, Schema> schema : current.entrySet()) {
        Files.writeString(
            folder.resolve(schema.getKey()),
            SchemaFormatter.format("json", schema.getValue()) + "\n");
      }
    }

    List<Path> files;
    try (Stream<Path> all = Files.walk(RELEASED)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    assertThat(files).isNotEmpty();
    for (Path file : files) {
      assertThat(current).containsKey(file.getFileName().toString());
      assertThat(
              incompatibilities(
                  new Schema.Parser().parse(file.toFile()),
                  current.get(file.getFileName().toString())))
          .as("%s", file)
          .isEmpty();
    }
  }

  @Test
  void aNewBodyIsCompatibleButANewFieldWithoutADefaultIsNot() {
    Schema ads = InputTopic.ADS.schema();
    assertThat(
            incompatibilities(
                ads,
                with(ads, "{\"name\":\"teapot\",\"type\":[\"null\",\"string\"],\"default\":null}")))
        .isEmpty();
    assertThat(incompatibilities(ads, with(ads, "{\"name\":\"site\",\"type\":\"string\"}")))
        .isNotEmpty();
  }

  private static Schema with(Schema record, String field) {
    return new Schema.Parser()
        .parse(record.toString().replaceFirst("\"fields\":\\[", "\"fields\":[" + field + ","));
  }

  private static List<?> incompatibilities(Schema one, Schema other) {
    return Stream.of(
            SchemaCompatibility.checkReaderWriterCompatibility(one, other),
            SchemaCompatibility.checkReaderWriterCompatibility(other, one))
        .flatMap(pair -> pair.getResult().getIncompatibilities().stream())
        .toList();
  }
}
