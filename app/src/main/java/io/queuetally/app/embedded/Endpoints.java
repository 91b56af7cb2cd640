package io.queuetally.app.embedded;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.queuetally.app.settings.Connection;
import io.queuetally.schemas.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where an embedded pipeline listens, as kept in its folder.
 *
 * @param ready whether its topics exist and other commands may use it
 */
record Endpoints(int brokerPort, int registryPort, String topicPrefix, boolean ready) {
  static final String HOST = "127.0.0.1";

  private static final String FILE = "endpoints.json";

  static Optional<Endpoints> read(Path folder) throws IOException {
    Path file = folder.resolve(FILE);
    return Files.exists(file)
        ? Optional.of(new ObjectMapper().readValue(file.toFile(), Endpoints.class))
        : Optional.empty();
  }

  void write(Path folder) throws IOException {
    DurableFile.replace(folder.resolve(FILE), new ObjectMapper().writeValueAsBytes(this));
  }

  Endpoints notReady() {
    return new Endpoints(brokerPort, registryPort, topicPrefix, false);
  }

  Connection connection() {
    return Connection.of(
        HOST + ":" + brokerPort, "http://" + HOST + ":" + registryPort, new Topics(topicPrefix));
  }
}
