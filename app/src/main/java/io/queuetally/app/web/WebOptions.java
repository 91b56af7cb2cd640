package io.queuetally.app.web;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that asks a scheduler over HTTP. Secrets come in files only. */
public final class WebOptions {
  @Option(
      names = "--ca-file",
      paramLabel = "FILE",
      description = "PEM certificates to trust for the scheduler, in place of the JVM's.")
  private @Nullable Path authorities;

  @Option(
      names = "--key-store",
      paramLabel = "FILE",
      description = "A PKCS #12 or JKS file with a client certificate for the scheduler.")
  private @Nullable Path keyStore;

  @Option(
      names = "--key-store-password-file",
      paramLabel = "FILE",
      description = "A file with the key store's password.")
  private @Nullable Path keyStorePasswordFile;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "A file with a bearer token for a proxy in front of the scheduler.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--basic-auth-file",
      paramLabel = "FILE",
      description = "A file with user:password for a proxy in front of the scheduler.")
  private @Nullable Path basicAuthFile;

  @Option(
      names = "--max-response-mib",
      paramLabel = "N",
      defaultValue = "512",
      description = "Refuse a larger response from the scheduler (default: ${DEFAULT-VALUE}).")
  private int maxResponseMib = 512;

  /**
   * The settings that these options give.
   *
   * @throws IllegalArgumentException where the options contradict each other or are out of range
   */
  public WebSettings settings(Duration timeout) {
    if (tokenFile != null && basicAuthFile != null) {
      throw new IllegalArgumentException("give --token-file or --basic-auth-file, not both");
    }
    Credentials credentials = Credentials.NONE;
    if (tokenFile != null) {
      credentials = Secrets.bearer(tokenFile);
    } else if (basicAuthFile != null) {
      credentials = Secrets.basic(basicAuthFile);
    }
    return new WebSettings(
        timeout,
        (long) maxResponseMib << 20,
        new Tls(authorities, keyStore, keyStorePasswordFile),
        credentials);
  }
}
