package io.queuetally.yarnrig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.util.StringUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.amlauncher.AMLauncherEvent;
import org.apache.hadoop.yarn.server.resourcemanager.amlauncher.AMLauncherEventType;
import org.apache.hadoop.yarn.server.resourcemanager.amlauncher.ApplicationMasterLauncher;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEvent;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.RMAppAttemptEventType;

/**
 * {@code YarnRig FOLDER KEY=VALUE...} runs a ResourceManager until its input ends. It carries out
 * one of the {@link Commands} for each line, and then writes "done N" to standard error.
 */
public final class YarnRig extends ResourceManager {
  public static void main(String[] arguments) {
    int status = 0;
    try {
      YarnRig manager = new YarnRig();
      manager.init(configuration(List.of(arguments)));
      manager.start();
      Commands commands = new Commands(manager);
      BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      int done = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        commands.run(List.of(line.split(" ", -1)));
        System.err.println("done " + ++done + ".");
      }
    } catch (Exception e) {
      System.err.println(StringUtils.stringifyException(e));
      status = 1;
    }
    Runtime.getRuntime().halt(status);
  }

  private static YarnConfiguration configuration(List<String> arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments.get(0)));
    YarnConfiguration configuration = new YarnConfiguration();
    for (String service : List.of("", ".scheduler", ".resource-tracker", ".admin")) {
      configuration.set("yarn.resourcemanager" + service + ".address", "localhost:0");
    }
    configuration.set("hadoop.tmp.dir", folder.toString());
    configuration.set("yarn.node-labels.fs-store.root-dir", folder.resolve("labels").toUri() + "");
    configuration.set(
        "yarn.node-attribute.fs-store.root-dir", folder.resolve("attributes").toUri() + "");
    configuration.set(
        "hadoop.http.authentication.signature.secret.file",
        Files.writeString(folder.resolve("cookie-secret"), UUID.randomUUID() + "").toString());
    for (String setting : arguments.subList(1, arguments.size())) {
      String[] keyAndValue = setting.split("=", 2);
      configuration.set(keyAndValue[0], keyAndValue[1]);
    }
    return configuration;
  }

  /** The one part that is not stock: there is no node manager to start a master on. */
  @Override
  protected ApplicationMasterLauncher createAMLauncher() {
    return new ApplicationMasterLauncher(rmContext) {
      @Override
      public synchronized void handle(AMLauncherEvent event) {
        if (event.getType() == AMLauncherEventType.LAUNCH) {
          context
              .getDispatcher()
              .getEventHandler()
              .handle(
                  new RMAppAttemptEvent(
                      event.getAppAttempt().getAppAttemptId(),
                      RMAppAttemptEventType.LAUNCHED,
                      System.currentTimeMillis()));
        }
      }
    };
  }
}
