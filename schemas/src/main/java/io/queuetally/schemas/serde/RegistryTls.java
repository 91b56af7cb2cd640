package io.queuetally.schemas.serde;

import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The {@code schema.registry.ssl.*} trust store and key store. */
final class RegistryTls {
  private static final String PREFIX = "schema.registry.ssl.";

  private RegistryTls() {}

  /** Empty where neither store is set, so that the JVM's own apply. */
  static Optional<SSLContext> context(Map<String, ?> settings) {
    try {
      KeyStore trusted = store("truststore", settings);
      KeyStore own = store("keystore", settings);
      if (trusted == null && own == null) {
        return Optional.empty();
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      KeyManager[] keys = null;
      if (own != null) {
        KeyManagerFactory factory =
            KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(
            own,
            password(settings.containsKey(PREFIX + "key.password") ? "key" : "keystore", settings));
        keys = factory.getKeyManagers();
      }
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys, trust.getTrustManagers(), null);
      return Optional.of(context);
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new ConfigException("cannot open the " + PREFIX + "* stores: " + e.getMessage());
    }
  }

  private static @Nullable KeyStore store(String kind, Map<String, ?> settings)
      throws GeneralSecurityException, IOException {
    Object location = settings.get(PREFIX + kind + ".location");
    return location == null
        ? null
        : KeyStore.getInstance(new File(location.toString()), password(kind, settings));
  }

  private static char @Nullable [] password(String kind, Map<String, ?> settings) {
    Object password = settings.get(PREFIX + kind + ".password");
    return password == null ? null : password.toString().toCharArray();
  }
}
