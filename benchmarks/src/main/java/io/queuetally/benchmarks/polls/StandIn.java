package io.queuetally.benchmarks.polls;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * Prepared answers in place of a scheduler.
 *
 * @param words those after {@code collect}, which lead the collector to them
 */
public record StandIn(List<String> words, Runnable stop) implements AutoCloseable {
  /** Makes one with this many nodes, and other things in proportion. */
  public interface Maker {
    StandIn make(Path folder, int nodes) throws IOException;
  }

  /** One that answers over HTTP, at an address that follows the scheduler's name. */
  public static StandIn of(String scheduler, HttpServer server) {
    return new StandIn(
        List.of(scheduler, "http://localhost:" + server.getAddress().getPort()),
        () -> server.stop(0));
  }

  public static Path script(Path file, String text) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(file, "#!/bin/sh\n" + text),
        PosixFilePermissions.fromString("rwx------"));
  }

  @Override
  public void close() {
    stop.run();
  }
}
