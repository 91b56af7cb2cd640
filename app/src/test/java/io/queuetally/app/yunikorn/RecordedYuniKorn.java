package io.queuetally.app.yunikorn;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.queuetally.app.web.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Answers YuniKorn's routes from a folder of recorded responses. */
final class RecordedYuniKorn implements HttpHandler {
  /** By the end of a route, what to do instead. */
  final Map<String, HttpHandler> mishaps = new ConcurrentHashMap<>();

  private volatile Supplier<Path> polls;
  private volatile Path folder;

  RecordedYuniKorn(Path folder) {
    serve(folder);
  }

  void serve(Path next) {
    serve(() -> next);
  }

  /** The folder changes only between polls. */
  void serve(Supplier<Path> eachPoll) {
    polls = eachPoll;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    String route = exchange.getRequestURI().getRawPath().replaceFirst("^/ws/v1/", "");
    if (route.equals("partitions")) {
      folder = polls.get();
    }
    for (var mishap : mishaps.entrySet()) {
      if (route.endsWith(mishap.getKey())) {
        mishap.getValue().handle(exchange);
        return;
      }
    }
    Path file = folder.resolve(route.equals("metrics") ? "metrics.txt" : route + ".json");
    String[] parts = route.split("/", 3);
    if (parts[0].equals("partition")) {
      Path own = folder.resolve("partition-" + parts[1]);
      boolean flat = !Files.exists(own) && parts[1].equals("default");
      file = (flat ? folder : own).resolve(parts[2].replace('/', '-') + ".json");
    }
    boolean found = Files.exists(file);
    LocalServer.reply(exchange, found ? 200 : 404, found ? Files.readString(file) : "");
  }
}
