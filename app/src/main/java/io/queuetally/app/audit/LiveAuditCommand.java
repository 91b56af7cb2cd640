package io.queuetally.app.audit;

import io.queuetally.app.cli.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A subcommand of {@code audit}. Subclasses add the options that reach their scheduler. */
public abstract class LiveAuditCommand implements Callable<Integer> {
  static final int USUAL_POLLS = 3;

  @Spec private CommandSpec spec;
  @ParentCommand private AuditCommand parent;

  @Option(
      names = "--polls",
      paramLabel = "N",
      description = "A difference must hold over this many consecutive polls (default: 3).")
  private int polls = USUAL_POLLS;

  @Option(
      names = "--interval",
      paramLabel = "DURATION",
      description = "The pause between polls (default: 5s).")
  private Duration interval = Duration.ofSeconds(5);

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "The longest that one call to the scheduler may take (default: 30s).")
  private Duration timeout = Duration.ofSeconds(30);

  @Option(names = "--json", description = "Print the findings as JSON.")
  private boolean json;

  /**
   * Prepares to poll, without calling the scheduler yet.
   *
   * @throws IllegalArgumentException where the options make no sense
   */
  protected abstract LiveAudit open(Duration callTimeout) throws IOException;

  @Override
  public final Integer call() throws InterruptedException {
    if (polls < 2) {
      throw new ParameterException(
          spec.commandLine(), "--polls must be at least 2: one poll can catch a change halfway");
    }
    List<Comparisons> seen = new ArrayList<>();
    try (LiveAudit audit = opened()) {
      while (seen.size() < polls) {
        if (!seen.isEmpty()) {
          Thread.sleep(interval.toMillis());
        }
        Comparisons poll = new Comparisons();
        audit.audit(poll);
        seen.add(poll);
        if (Comparisons.heldThrough(seen).findings().isEmpty()) {
          break;
        }
      }
    } catch (IOException e) {
      throw Failure.failed("the audit could not be completed: " + e.getMessage(), e);
    }
    return AuditOutput.print(
        Comparisons.heldThrough(seen), json || parent.json(), spec.commandLine());
  }

  private LiveAudit opened() {
    try {
      return open(timeout);
    } catch (IllegalArgumentException | IOException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage());
    }
  }
}
