package io.queuetally.app.yunikorn;

import io.queuetally.app.web.WebAddress;
import io.queuetally.app.web.WebOptions;
import io.queuetally.app.web.WebSettings;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** How {@code collect} and {@code audit} reach YuniKorn. */
final class YuniKornOptions {
  @Parameters(
      paramLabel = "URL",
      arity = "1",
      converter = WebAddress.Converter.class,
      description = "The scheduler's REST address, such as http://yunikorn-service:9080.")
  private @Nullable WebAddress server;

  @Mixin private WebOptions web;

  WebAddress server() {
    return Objects.requireNonNull(server);
  }

  WebSettings settings(Duration timeout) {
    return web.settings(timeout);
  }
}
