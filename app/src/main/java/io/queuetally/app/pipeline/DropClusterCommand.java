package io.queuetally.app.pipeline;

import io.queuetally.app.cli.Failure;
import io.queuetally.app.cli.TerminalText;
import io.queuetally.app.settings.Connection;
import io.queuetally.app.settings.ConnectionOptions;
import io.queuetally.app.view.ResultReader;
import io.queuetally.topology.control.PipelineClient;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.apache.kafka.common.errors.TimeoutException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Has the running pipeline forget a cluster. */
@Command(
    name = "drop-cluster",
    sortOptions = false,
    description = "Delete the figures, history and state of a cluster that is gone.")
public final class DropClusterCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "CLUSTER", description = "The cluster's name.")
  private String cluster = "";

  @Mixin private Confirmation confirmation;

  @Option(
      names = "--wait-timeout",
      paramLabel = "TIME",
      description = "How long to wait for the pipeline. Default: 5m.")
  private Duration patience = Duration.ofMinutes(5);

  @Mixin private ConnectionOptions connectionOptions;

  @Override
  public Integer call() throws IOException {
    Connection connection = connectionOptions.connect();
    if (cluster.isEmpty()
        || !ResultReader.readOnce(connection.kafkaSettings(), connection.topics())
            .rejectedByCluster()
            .containsKey(cluster)) {
      throw Failure.usage("there is no cluster '" + cluster + "'; `queuetally show` lists them");
    }
    PrintWriter err = spec.commandLine().getErr();
    String name = TerminalText.safe(cluster);
    confirmation.ask("Delete all figures and history of the cluster " + name + "?", err);
    try (PipelineClient client =
        new PipelineClient(connection.kafkaSettings(), connection.topics())) {
      client.dropCluster(cluster, patience);
    } catch (TimeoutException e) {
      throw Failure.failed(
          "the pipeline has not answered, but may still drop the cluster;"
              + " check that `queuetally run` is running",
          e);
    }
    err.println("Dropped " + name + ". A new event would bring it back, so stop its collector.");
    return 0;
  }
}
