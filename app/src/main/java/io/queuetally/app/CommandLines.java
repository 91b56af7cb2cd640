package io.queuetally.app;

import io.queuetally.app.kafka.Causes;
import io.queuetally.app.kafka.Diagnosis;
import io.queuetally.app.kafka.Failure;
import io.queuetally.results.history.Durations;
import io.queuetally.schemas.text.TerminalText;
import java.nio.channels.ClosedByInterruptException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.errors.InterruptException;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Gives a command the program's settings, common options and way of failing. */
public final class CommandLines {
  private CommandLines() {}

  public static CommandLine create(Object command, Map<String, String> environment) {
    return configure(new CommandLine(command), environment);
  }

  /** Reaches only the subcommands that it already has. */
  static CommandLine configure(CommandLine line, Map<String, String> environment) {
    CommonOptions common = new CommonOptions();
    line.addMixin("common", common);
    String version = CommandLines.class.getPackage().getImplementationVersion();
    line.getCommandSpec()
        .version("queuetally " + Objects.toString(version, "(unpackaged)"))
        .addOption(
            OptionSpec.builder("--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
    return line.setDefaultValueProvider(new Settings(environment, () -> common.config))
        .registerConverter(Duration.class, CommandLines::duration)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpAutoWidth(true)
        .setUsageHelpLongOptionsMaxWidth(30)
        .setExecutionStrategy(
            parsed -> {
              common.applyLogLevel();
              try {
                return new CommandLine.RunLast().execute(parsed);
              } catch (Failure whilePrintingHelp) {
                return report(whilePrintingHelp, line);
              }
            })
        .setParameterExceptionHandler((error, arguments) -> wrongUsage(error))
        .setExecutionExceptionHandler((error, failed, parsed) -> fail(error, failed, common));
  }

  /** Reads an option's length of time, failing in the way that picocli reports as wrong usage. */
  public static Duration duration(String text) {
    try {
      return Durations.parse(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(e.getMessage());
    }
  }

  private static int wrongUsage(ParameterException error) {
    CommandLine line = error.getCommandLine();
    if ("Missing required subcommand".equals(error.getMessage())) {
      line.usage(line.getErr());
      return Failure.USAGE;
    }
    String cure =
        error instanceof UnmatchedArgumentException unknown && !unknown.getSuggestions().isEmpty()
            ? "did you mean " + unknown.getSuggestions().get(0) + "?"
            : "see `" + line.getCommandSpec().qualifiedName() + " --help`";
    return report(
        Causes.find(error, Failure.class).orElse(Failure.usage(error.getMessage() + "; " + cure)),
        line);
  }

  private static int fail(Exception error, CommandLine line, CommonOptions common) {
    if (common.verbose) {
      error.printStackTrace(line.getErr());
    }
    if (Causes.include(error, InterruptedException.class)
        || Causes.include(error, InterruptException.class)
        || Causes.include(error, ClosedByInterruptException.class)) {
      return line.getCommand() instanceof LongRunning ? 0 : Failure.FAILED;
    }
    return report(Diagnosis.of(error), line);
  }

  static int report(Failure failure, CommandLine line) {
    String message = String.valueOf(failure.getMessage());
    if (!message.isEmpty()) {
      line.getErr().println("queuetally: " + TerminalText.safe(message));
    }
    failure.details().forEach(detail -> line.getErr().println("  " + TerminalText.safe(detail)));
    line.getErr().flush();
    return failure.exitStatus();
  }
}
