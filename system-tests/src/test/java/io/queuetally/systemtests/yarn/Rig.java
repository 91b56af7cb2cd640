package io.queuetally.systemtests.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.systemtests.support.Program;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A real ResourceManager in its own JVM. The rig's class {@code Commands} lists what it can do. */
final class Rig implements AutoCloseable {
  private static final Path BUILT = Program.ROOT.resolve("system-tests/yarn-rig/target");

  private final Program program;
  private int sent;

  /** A setting is Hadoop's, as KEY=VALUE, or the JVM's, as -DKEY=VALUE. */
  Rig(Path folder, List<String> settings) throws IOException {
    List<String> all = new ArrayList<>(settings);
    all.add("yarn.admin.acl=monitor," + System.getProperty("user.name"));
    program = start("YarnRig", folder, all);
  }

  static Program kdc(Path folder) throws IOException {
    return start("KdcRig", folder, List.of()).awaitErr("The KDC is running");
  }

  /** Returns once all the commands, one a line, have taken effect. */
  void run(String commands) throws IOException {
    OutputStream input = program.process().getOutputStream();
    for (String command : commands.lines().toList()) {
      input.write((command + "\n").getBytes(UTF_8));
      sent++;
    }
    input.flush();
    program.awaitErr("done " + sent + ".");
  }

  private static Program start(String main, Path folder, List<String> settings) throws IOException {
    List<Object> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java"));
    command.addAll(
        List.of(
            "-Xmx512m",
            "-XX:TieredStopAtLevel=1",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            // For releases of Hadoop that predate Java 17.
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "-cp",
            BUILT.resolve("classes")
                + File.pathSeparator
                + Files.readString(BUILT.resolve("classpath.txt")).strip()));
    settings.stream().filter(setting -> setting.startsWith("-D")).forEach(command::add);
    command.addAll(List.of("io.queuetally.yarnrig." + main, folder));
    settings.stream().filter(setting -> !setting.startsWith("-D")).forEach(command::add);
    return Program.start(Map.of(), command.toArray());
  }

  @Override
  public void close() {
    program.close();
  }
}
