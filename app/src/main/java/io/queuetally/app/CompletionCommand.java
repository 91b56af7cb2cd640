package io.queuetally.app;

import java.util.Map;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the shell's completion script. */
@Command(
    name = "completion",
    description = "Print completion for bash and zsh: source <(queuetally completion).")
public final class CompletionCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    CommandLine program = Main.commandLine(Map.of());
    spec.commandLine().getOut().println(AutoComplete.bash(program.getCommandName(), program));
  }
}
