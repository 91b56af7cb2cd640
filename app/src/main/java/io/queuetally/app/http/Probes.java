package io.queuetally.app.http;

import io.javalin.http.ServiceUnavailableResponse;
import io.queuetally.app.pipeline.Health;
import java.util.List;
import java.util.Map;

/** The liveness and readiness checks. They need no token, so they name nothing. */
record Probes(Sources sources) {
  static final String LIVE = "/healthz";
  static final String READY = "/readyz";
  static final List<String> PATHS = List.of(LIVE, READY);

  /** Fails only when a restart would help, which it does not while Kafka is away. */
  Map<String, String> live() {
    require(sources.view.isRunning(), "the view has stopped");
    require(sources.host.isLive(), "the pipeline has stopped");
    return Map.of("state", "live");
  }

  Map<String, String> ready() {
    require(sources.isFollowing(), "the view has not caught up with the result topics");
    require(
        sources.host.pipeline().map(Health::ready).orElse(true), "the pipeline is not processing");
    return Map.of("state", "ready");
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new ServiceUnavailableResponse(otherwise);
    }
  }
}
