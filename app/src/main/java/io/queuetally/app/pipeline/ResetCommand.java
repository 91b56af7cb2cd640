package io.queuetally.app.pipeline;

import io.queuetally.app.cli.Closer;
import io.queuetally.app.cli.Failure;
import io.queuetally.app.embedded.DataFolder;
import io.queuetally.app.embedded.EmbeddedKafka;
import io.queuetally.app.embedded.EmbeddedSettings;
import io.queuetally.app.settings.Connection;
import io.queuetally.app.settings.ConnectionOptions;
import io.queuetally.app.settings.Reachability;
import io.queuetally.topology.rules.Limits;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Asks, and then begins a new epoch. */
@Command(
    name = "reset",
    sortOptions = false,
    description = "Discard all results, so that the next run counts the input topics again.")
public final class ResetCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private Confirmation confirmation;

  @Option(names = "--discard-events", description = "Empty the input topics as well.")
  private boolean discardsEvents;

  @Mixin private ConnectionOptions connectionOptions;
  @Mixin private DeploymentOptions deployment;

  @Override
  public Integer call() throws IOException {
    if (discardsEvents
        && !spec.commandLine().getParseResult().hasMatchedOption("--discard-events")) {
      throw Failure.usage("--discard-events counts only as a flag; take it out of the settings");
    }
    PipelineSettings settings = deployment.settings(Limits.DEFAULT);
    PrintWriter err = spec.commandLine().getErr();
    try (Closer parts = new Closer()) {
      Optional<Connection> external = connectionOptions.external();
      Connection connection = external.orElseGet(() -> startEmbedded(parts));
      Reachability.checkDeployment(connection);
      Admin admin = parts.add(Admin.create(connection.kafkaSettings()));
      Reset reset = new Reset(admin, connection, settings, discardsEvents);
      // An embedded instance would hold the folder; one that was killed lingers in its group.
      external.ifPresent(shared -> reset.checkStopped());
      reset.describe().forEach(err::println);
      confirmation.ask("Reset?", err);
      external.ifPresent(shared -> reset.checkStopped());
      Deployment next = reset.perform();
      err.println("Reset to epoch " + next.epoch() + ". `queuetally run` now counts again.");
    }
    return 0;
  }

  private Connection startEmbedded(Closer parts) {
    Path folder = connectionOptions.dataDir();
    if (!DataFolder.holdsData(folder)) {
      throw Failure.usage(folder + " holds no pipeline; check --data-dir or --bootstrap-server");
    } else if (DataFolder.isHeld(folder)) {
      throw Failure.failed("the pipeline in " + folder + " is running; stop it first");
    }
    EmbeddedSettings settings =
        new EmbeddedSettings(
            0, 0, connectionOptions.embeddedTopics(), connectionOptions.passThrough());
    return parts.add(EmbeddedKafka.start(folder, settings)).connection();
  }
}
