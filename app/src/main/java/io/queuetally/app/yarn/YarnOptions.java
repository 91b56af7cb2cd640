package io.queuetally.app.yarn;

import io.queuetally.app.settings.Settings;
import io.queuetally.app.web.Credentials;
import io.queuetally.app.web.WebAddress;
import io.queuetally.app.web.WebClient;
import io.queuetally.app.web.WebOptions;
import io.queuetally.app.web.WebSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** How to reach a cluster's ResourceManagers. */
final class YarnOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Parameters(
      arity = "1..*",
      paramLabel = "URL",
      description = "The web address of each ResourceManager, such as http://rm1:8088.")
  private List<String> urls = new ArrayList<>();

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description =
          "The user for simple authentication (default: HADOOP_USER_NAME, or your login name).")
  private @Nullable String user;

  @Option(names = "--kerberos", description = "Authenticate by SPNEGO, with the ticket from kinit.")
  private boolean kerberos;

  @Option(
      names = "--keytab",
      paramLabel = "FILE",
      description = "Authenticate by SPNEGO, with the key of --principal in this file.")
  private @Nullable Path keytab;

  @Option(names = "--principal", paramLabel = "NAME", description = "The Kerberos principal.")
  private @Nullable String principal;

  @Mixin private WebOptions web;

  ResourceManagers open(Duration timeout) throws IOException {
    Map<String, String> environment = Settings.of(command).environment();
    try {
      List<WebAddress> addresses =
          urls.stream()
              .flatMap(list -> Arrays.stream(list.split(",", -1)))
              // People copy the address from a browser, or from a curl command.
              .map(url -> url.replaceFirst("(?<=[^/])/(ws/v1/cluster|cluster|ui2)(/.*)?$", ""))
              .map(WebAddress::parse)
              .toList();
      WebSettings settings = withKerberos(web.settings(timeout), environment);
      return new ResourceManagers(
          addresses, new WebClient(addresses, settings), simpleUser(settings, environment));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(command.commandLine(), e.getMessage());
    }
  }

  private WebSettings withKerberos(WebSettings settings, Map<String, String> environment) {
    if (!kerberos && keytab == null && principal == null) {
      return settings;
    } else if (user != null || !settings.credentials().equals(Credentials.NONE)) {
      throw new IllegalArgumentException(
          "Kerberos does not go with --user, --token-file or --basic-auth-file");
    } else if (keytab != null && principal == null) {
      throw new IllegalArgumentException("--keytab needs --principal");
    } else if (keytab != null && !Files.isReadable(keytab)) {
      throw new IllegalArgumentException("cannot read the keytab " + keytab);
    }
    Kerberos.honourConfigVariable(environment);
    return settings.with(new Kerberos(principal, keytab, settings.timeout()));
  }

  /** As Hadoop's own clients choose it. */
  private @Nullable String simpleUser(WebSettings settings, Map<String, String> environment) {
    if (user != null || !settings.credentials().equals(Credentials.NONE)) {
      return user;
    }
    return environment.getOrDefault("HADOOP_USER_NAME", System.getProperty("user.name"));
  }
}
