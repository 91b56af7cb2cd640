package io.queuetally.app.htcondor;

import io.queuetally.app.collect.Scheduler;
import io.queuetally.app.collect.SchedulerCommand;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code collect htcondor}. */
@Command(name = "htcondor", description = "Follow an HTCondor pool's slots and submitters.")
public final class CollectHtcondor extends SchedulerCommand {
  @Option(
      names = "--pool",
      paramLabel = "HOST[:PORT]",
      description = "The pool's collector. Default: the one in HTCondor's own configuration.")
  private @Nullable String pool;

  @Option(
      names = "--condor-status",
      paramLabel = "PROGRAM",
      description = "Where condor_status is. Default: on the PATH.")
  private String program = "condor_status";

  @Override
  protected Scheduler open(Duration timeout) throws IOException {
    List<String> command = new ArrayList<>(List.of(located().toString()));
    if (pool != null) {
      command.addAll(List.of("-pool", pool));
    }
    // An ad that the pool still lists must not run out between two polls.
    Duration shortestLifetime = interval().multipliedBy(3).plus(timeout);
    return new CondorStatus(command, timeout, shortestLifetime);
  }

  private Path located() throws IOException {
    Stream<Path> places =
        program.contains(File.separator)
            ? Stream.of(Path.of(program))
            : Stream.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program));
    return places
        .filter(place -> Files.isRegularFile(place) && Files.isExecutable(place))
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "cannot find "
                        + program
                        + "; install HTCondor's tools, or give --condor-status"))
        .toAbsolutePath();
  }
}
