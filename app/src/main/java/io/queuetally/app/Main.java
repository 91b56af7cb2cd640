package io.queuetally.app;

import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code queuetally} command. */
@Command(
    name = "queuetally",
    description =
        "Exact scheduler metrics for Slurm, HTCondor, YARN and YuniKorn, on Kafka Streams.",
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          RunCommand.class,
          ServeCommand.class,
          ReplayCommand.class,
          PublishCommand.class,
          ShowCommand.class,
          CollectCommand.class,
          ApplicationsCommand.class,
          HistoryCommand.class,
          StatsCommand.class,
          ExplainCommand.class,
          AuditCommand.class,
          BackupCommand.class,
          RestoreCommand.class,
          ResetCommand.class,
          DropClusterCommand.class,
          ClientConfigCommand.class,
          CompletionCommand.class);

  /**
   * Describing every command to picocli takes longer than most of them run, so it gets only the one
   * that is named.
   */
  public static void main(String[] arguments) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                command ->
                    arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
            .toList();
    Launch.runAndExit(commandLine(named.isEmpty() ? COMMANDS : named, System.getenv()), arguments);
  }

  /** The whole command line, reading its settings from the given environment. */
  public static CommandLine commandLine(Map<String, String> environment) {
    return commandLine(COMMANDS, environment);
  }

  private static CommandLine commandLine(List<Class<?>> commands, Map<String, String> environment) {
    CommandLine program = new CommandLine(new Main());
    commands.forEach(command -> program.addSubcommand(new CommandLine(command)));
    return CommandLines.configure(program, environment);
  }
}
