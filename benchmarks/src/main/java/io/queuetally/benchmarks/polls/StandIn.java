package io.queuetally.benchmarks.polls;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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

  /** One that answers over HTTP, with the file that is named as the path's last segment. */
  public static StandIn serving(String scheduler, Path answers) throws IOException {
    // As Jetty has it. Otherwise each small answer waits 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Path answer =
                answers.resolve(Path.of(exchange.getRequestURI().getPath()).getFileName());
            if (Files.exists(answer)) {
              exchange.sendResponseHeaders(200, Files.size(answer));
              Files.copy(answer, exchange.getResponseBody());
            } else {
              exchange.sendResponseHeaders(404, -1);
            }
          }
        });
    server.start();
    return new StandIn(
        List.of(scheduler, "http://localhost:" + server.getAddress().getPort()),
        () -> server.stop(0));
  }

  /** Only for one that is {@link #serving}. */
  public String url() {
    return words.get(1);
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
