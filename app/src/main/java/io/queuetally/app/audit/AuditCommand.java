package io.queuetally.app.audit;

import io.queuetally.app.cli.Failure;
import io.queuetally.app.yarn.AuditYarn;
import io.queuetally.app.yarn.YarnAudit;
import io.queuetally.app.yunikorn.AuditYuniKorn;
import io.queuetally.app.yunikorn.YuniKornAudit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code audit FOLDER}, and the parent of the commands that audit a live scheduler. */
@Command(
    name = "audit",
    description = {
      "Lists the figures that a scheduler has wrong.",
      "Reads a folder of saved responses, or polls a live scheduler. Exits with 1 if it finds any."
    },
    subcommands = {AuditYarn.class, AuditYuniKorn.class})
public final class AuditCommand implements Callable<Integer> {
  private final List<FolderAudit> audits = List.of(new YarnAudit(), new YuniKornAudit());

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "Saved YARN or YuniKorn responses.")
  private @Nullable Path folder;

  @Option(names = "--json", description = "Print the findings as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    if (folder == null) {
      throw new ParameterException(
          spec.commandLine(), "Give a folder of saved responses, or a scheduler to poll");
    }
    return AuditOutput.print(audit(folder), json, spec.commandLine());
  }

  boolean json() {
    return json;
  }

  private Comparisons audit(Path saved) {
    if (!Files.isDirectory(saved)) {
      throw Failure.usage(saved + (Files.exists(saved) ? ": not a folder" : ": no such folder"));
    }
    List<Comparisons> seen = new ArrayList<>();
    try {
      List<Path> polls = auditOf(saved).isPresent() ? List.of(saved) : newestPollsIn(saved);
      for (Path poll : polls) {
        Comparisons comparisons = new Comparisons();
        if (!poll.equals(saved)) {
          comparisons.note("took " + poll + " as one of consecutive polls");
        }
        auditOf(poll).orElseThrow().audit(poll, comparisons);
        seen.add(comparisons);
      }
    } catch (IOException e) {
      throw Failure.usage(String.valueOf(e.getMessage()), e);
    }
    if (seen.isEmpty()) {
      throw Failure.usage(saved + ": holds no saved YARN or YuniKorn responses");
    }
    Comparisons result = Comparisons.heldThrough(seen);
    if (result.compared() == 0) {
      throw Failure.usage(saved + ": holds none of the scheduler's own figures to compare");
    }
    return result;
  }

  /** {@code collect --save} names its subfolders by time, and hides one that is unfinished. */
  private List<Path> newestPollsIn(Path saved) throws IOException {
    try (Stream<Path> entries = Files.list(saved)) {
      return entries
          .filter(entry -> !entry.getFileName().toString().startsWith("."))
          .sorted(Comparator.reverseOrder())
          .filter(entry -> Files.isDirectory(entry) && auditOf(entry).isPresent())
          .limit(LiveAuditCommand.USUAL_POLLS)
          .sorted()
          .toList();
    }
  }

  private Optional<FolderAudit> auditOf(Path saved) {
    return audits.stream().filter(one -> one.recognises(saved)).findFirst();
  }
}
