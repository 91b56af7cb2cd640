package io.queuetally.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.app.kafka.Failure;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.io.input.BOMInputStream;
import picocli.CommandLine.Model.CommandSpec;

/** A properties file of options and pass-through settings. A Kafka client's own file is one. */
final class SettingsFile {
  private static final Set<String> KAFKA_NAMES_WITHOUT_A_DOT = Set.of("acks", "retries");

  /** One file serves every command. They are described only if it names another's option. */
  private static final class WholeProgram {
    static final CommandSpec COMMANDS = Main.commandLine(Map.of()).getCommandSpec();
  }

  private SettingsFile() {}

  static Map<String, String> read(Path file, CommandSpec program) {
    Properties properties = new Properties();
    try (Reader reader =
        new InputStreamReader(
            BOMInputStream.builder().setInputStream(Files.newInputStream(file)).get(),
            UTF_8.newDecoder())) {
      properties.load(reader);
    } catch (NoSuchFileException e) {
      throw Failure.usage(file + ": no such settings file; check --config", e);
    } catch (IOException | IllegalArgumentException e) {
      throw Failure.usage(file + ": not readable as a UTF-8 properties file (" + e + ")", e);
    }
    Map<String, String> settings = new HashMap<>();
    for (String key : properties.stringPropertyNames()) {
      if (!passesThrough(key) && !isOption(key, program) && !isOption(key, WholeProgram.COMMANDS)) {
        // A stray line may be the tail of a password, so only what looks like a name is shown.
        String shown = key.matches("[a-z]+([-_][a-z]+)+") ? key : "one of its keys";
        throw Failure.usage(
            file + ": " + shown + " is neither an option nor a Kafka setting; check the spelling");
      }
      settings.put(key, properties.getProperty(key).strip());
    }
    return settings;
  }

  static boolean passesThrough(String key) {
    return key.contains(".") || KAFKA_NAMES_WITHOUT_A_DOT.contains(key);
  }

  private static boolean isOption(String key, CommandSpec command) {
    return command.optionsMap().containsKey("--" + key)
        || command.subcommands().values().stream()
            .anyMatch(subcommand -> isOption(key, subcommand.getCommandSpec()));
  }
}
