package io.queuetally.schemas.serde;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.config.ConfigException;

/** A registry's base URL, apart from its credentials so that no message shows them. */
record RegistryAddress(String base, Optional<String> authorization) {
  static RegistryAddress of(String url, Map<String, ?> settings) {
    URI uri;
    try {
      uri = new URI(url);
    } catch (URISyntaxException e) {
      throw notAUrl();
    }
    if (uri.getRawAuthority() == null || !Set.of("http", "https").contains("" + uri.getScheme())) {
      throw notAUrl();
    }
    String server = uri.getRawAuthority().replaceFirst(".*@", "");
    String base = uri.getScheme() + "://" + server + uri.getRawPath().replaceFirst("/+$", "");
    return new RegistryAddress(base, authorization(uri, settings));
  }

  private static Optional<String> authorization(URI uri, Map<String, ?> settings) {
    Object token = settings.get("bearer.auth.token");
    if (token != null) {
      return Optional.of("Bearer " + token);
    }
    Object configured = settings.get("basic.auth.user.info");
    boolean fromUrl =
        configured == null || "URL".equals(settings.get("basic.auth.credentials.source"));
    return Optional.ofNullable(fromUrl ? uri.getUserInfo() : configured)
        .map(
            user -> "Basic " + Base64.getEncoder().encodeToString(user.toString().getBytes(UTF_8)));
  }

  private static ConfigException notAUrl() {
    return new ConfigException(AvroSerdes.REGISTRY_URL + " must be like http://host:8081");
  }

  @Override
  public String toString() {
    return base;
  }
}
