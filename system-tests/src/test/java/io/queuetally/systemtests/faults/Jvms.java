package io.queuetally.systemtests.faults;

import io.queuetally.systemtests.support.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Starts small JVMs, each with a log of its own, and ends them even if the test is interrupted. */
final class Jvms implements AutoCloseable {
  static final String TEST_CLASS_PATH = System.getProperty("java.class.path");

  private final List<Program> started = new CopyOnWriteArrayList<>();
  private final Thread onExit = new Thread(this::killAll);
  private final Path logs;
  private final Path scratch;

  Jvms(Path logs, Path scratch) {
    this.scratch = scratch;
    try {
      this.logs = Files.createDirectories(logs);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  Program start(String name, String classPath, String main, List<?> arguments) {
    List<Object> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java"));
    // Seven of these share a small machine, and most live for under a minute.
    command.addAll(List.of("-Xmx384m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.add("-XX:+ExitOnOutOfMemoryError");
    // A killed JVM leaves its unpacked native libraries behind.
    command.add("-Djava.io.tmpdir=" + scratch);
    command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    command.add("-Dorg.slf4j.simpleLogger.log.org.apache.kafka.streams=info");
    command.add(
        "-Dorg.slf4j.simpleLogger.logFile="
            + logs.resolve("%03d-%s.log".formatted(started.size(), name)));
    command.addAll(List.of("-cp", classPath, main));
    command.addAll(arguments);
    Program program = Program.start(Map.of("QUEUETALLY_HTTP_PORT", "0"), command.toArray());
    started.add(program);
    return program;
  }

  static void signal(String signal, Program program) {
    Program.start(Map.of(), "sh", "-c", "kill -" + signal + " " + program.process().pid())
        .succeed();
  }

  private void killAll() {
    started.forEach(program -> program.process().destroyForcibly());
    started.forEach(program -> program.process().onExit().join());
  }

  @Override
  public void close() {
    killAll();
    Runtime.getRuntime().removeShutdownHook(onExit);
  }
}
