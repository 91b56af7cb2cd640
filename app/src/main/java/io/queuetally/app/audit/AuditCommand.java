package io.queuetally.app.audit;

import io.queuetally.app.cli.Failure;
import io.queuetally.app.yarn.AuditYarn;
import io.queuetally.app.yarn.YarnAudit;
import io.queuetally.app.yunikorn.AuditYuniKorn;
import io.queuetally.app.yunikorn.YuniKornAudit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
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
      throw Failure.usage(saved + ": no such folder");
    }
    FolderAudit audit =
        audits.stream()
            .filter(one -> one.recognises(saved))
            .findFirst()
            .orElseThrow(
                () -> Failure.usage(saved + ": holds no saved YARN or YuniKorn responses"));
    Comparisons result = new Comparisons();
    try {
      audit.audit(saved, result);
    } catch (IOException e) {
      throw Failure.usage(String.valueOf(e.getMessage()), e);
    }
    if (result.compared() == 0) {
      throw Failure.usage(saved + ": holds none of the scheduler's own figures to compare");
    }
    return result;
  }
}
