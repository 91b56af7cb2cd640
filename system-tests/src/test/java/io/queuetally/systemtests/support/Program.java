package io.queuetally.systemtests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** A real process, with its output captured. Closing it ends it, by SIGTERM if that is enough. */
public final class Program implements AutoCloseable {
  /** The project's root. */
  public static final Path ROOT = Path.of(System.getProperty("queuetally.root")).normalize();

  /** The program as this build packaged it. */
  public static final Path QUEUETALLY = ROOT.resolve("app/target/queuetally/bin/queuetally");

  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final Duration START_PATIENCE = Duration.ofMinutes(4);

  private final Path out;
  private final Path err;
  private final Process process;

  private Program(ProcessBuilder builder) {
    try {
      Path logs = Files.createDirectories(ROOT.resolve("system-tests/target/processes"));
      out = Files.createTempFile(logs, "process", ".out");
      err = out.resolveSibling(out.getFileName().toString().replace(".out", ".err"));
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts the packaged program. Arguments may be paths or numbers. */
  public static Program queuetally(Object... arguments) {
    return start(
        Map.of(), Stream.concat(Stream.of(QUEUETALLY), Arrays.stream(arguments)).toArray());
  }

  /** Starts any command in the project's root, with these variables added. */
  public static Program start(Map<String, String> environment, Object... command) {
    ProcessBuilder builder =
        new ProcessBuilder(Arrays.stream(command).map(String::valueOf).toList());
    builder.environment().putAll(environment);
    return new Program(builder.directory(ROOT.toFile()));
  }

  /** Waits for the process to end by itself. */
  public Program finish() {
    await().atMost(PATIENCE).until(() -> !process.isAlive());
    return this;
  }

  /** Waits for exit status 0, and gives standard output. */
  public String succeed() {
    if (finish().status() != 0) {
      throw new AssertionError(toString());
    }
    return out();
  }

  /** Waits until standard error shows this text. */
  public Program awaitErr(String text) {
    await()
        .atMost(START_PATIENCE)
        .failFast(
            () -> assertThat(process.isAlive() || err().contains(text)).as("%s", this).isTrue())
        .untilAsserted(() -> assertThat(err()).contains(text));
    return this;
  }

  /** Sends SIGKILL. */
  public void kill() {
    process.destroyForcibly();
    finish();
  }

  public Process process() {
    return process;
  }

  public int status() {
    return process.exitValue();
  }

  public String out() {
    return read(out);
  }

  public String err() {
    return read(err);
  }

  @Override
  public void close() {
    process.destroy();
    try {
      finish();
    } finally {
      process.destroyForcibly();
    }
  }

  @Override
  public String toString() {
    return process + "\n" + out() + err();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
