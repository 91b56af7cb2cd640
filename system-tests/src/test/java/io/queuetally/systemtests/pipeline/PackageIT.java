package io.queuetally.systemtests.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.queuetally.systemtests.support.Program;
import io.queuetally.systemtests.support.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The ways in which people get the program. */
class PackageIT {
  private static final String VERSION = System.getProperty("queuetally.version");

  @TempDir Path temporary;
  private Path home;
  private Path events;

  @BeforeEach
  void makeAHomeWithSpaces() throws Exception {
    home = Files.createDirectory(temporary.resolve("my home"));
    Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    events =
        Files.writeString(
            home.resolve("my events.jsonl"),
            """
            {"type":"slot","cluster":"Zürich","time":"2026-01-05T12:00:00Z","name":"a","state":"Owner"}
            """);
  }

  static List<Path> jdks() {
    return List.of(Path.of(System.getProperty("java.home")), Tools.at("QUEUETALLY_TEST_JDK25"));
  }

  @ParameterizedTest
  @MethodSource("jdks")
  void theArchiveRunsForAnOrdinaryUser(Path jdk) throws Exception {
    String name = "queuetally-" + VERSION;
    Path archive = Program.ROOT.resolve("app/target/" + name + ".tar.gz");
    Program.start(Map.of(), "tar", "-xzf", archive, "-C", home).succeed();
    Path program = home.resolve(name + "/bin/queuetally");

    assertThat(asOrdinaryUser(jdk, program, "--version").succeed())
        .isEqualTo("queuetally " + VERSION + "\n");
    addPlugIn(home.resolve(name + "/ext/plug-in.jar"));
    Program replay =
        asOrdinaryUser(
            jdk,
            program,
            "replay",
            "--json",
            "-Xavro.serde.class=" + PlugInSerde.class.getName(),
            events);
    assertCountsTheSlot(replay);
    assertThat(replay.err().lines()).containsOnly(PlugInSerde.GREETING);
    assertDemoServes(jdk, program);

    String completion =
        """
        PATH=$1/bin:$PATH; source "$1/share/bash-completion/completions/queuetally"
        COMP_LINE='queuetally repl' COMP_WORDS=(queuetally repl) COMP_CWORD=1
        _complete_queuetally; echo "${COMPREPLY[@]}"
        """;
    assertThat(asOrdinaryUser(jdk, "bash", "-c", completion, "-", home.resolve(name)).succeed())
        .isEqualTo("replay\n");
  }

  @Test
  void aServerLeavesAClassArchiveForLaterStartsUnlessItsJvmCannotWriteOne() throws Exception {
    Path program = Program.ROOT.resolve("app/target/queuetally/bin/queuetally");
    Path cache = home.resolve("queuetally");
    for (String options :
        List.of("-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0", "")) {
      assertThat(cache).doesNotExist();
      Map<String, String> environment =
          Map.of("XDG_CACHE_HOME", home.toString(), "QUEUETALLY_JAVA_OPTS", options);
      try (Program run =
          Program.start(
              environment, program, "run", "--http-port=0", "--data-dir", home.resolve("data"))) {
        run.awaitErr("Queuetally is running");
      }
    }

    Program.start(
            Map.of("XDG_CACHE_HOME", home.toString(), "QUEUETALLY_JAVA_OPTS", "-Xshare:on"),
            program,
            "--version")
        .succeed();
    assertThat(cache).isDirectoryContaining("glob:**-server.jsa");
  }

  @Test
  void aFreshCloneBuildsOnceAndRunsFromAnyFolderThroughALink() throws Exception {
    Path clone = home.resolve("a clone");
    Program.start(Map.of(), "git", "clone", "-q", "file://" + Program.ROOT, clone).succeed();
    Path link = Files.createSymbolicLink(home.resolve("tally"), Path.of("a clone/queuetally"));
    Path stats = Files.createSymbolicLink(home.resolve("condor_stats"), link);
    Map<String, String> environment =
        Map.of(
            "JAVA_HOME", Tools.at("QUEUETALLY_TEST_JDK25").toString(),
            "XDG_CACHE_HOME", home.toString(),
            "XDG_DATA_HOME", home.toString());

    try (Program replay = Program.start(environment, link, "replay", "--json", events);
        Program help = Program.start(environment, stats, "--help")) {
      assertCountsTheSlot(replay);
      assertThat(help.succeed()).contains("stats");
      assertThat(replay.err() + help.err()).containsOnlyOnce("Building");
    }
    try (Program demo = Program.start(environment, link, "demo", "--http-port", 0)) {
      assertThat(demo.awaitErr("http://").err()).doesNotContain("Building");
    }
    assertThat(clone.resolve("app/target")).as("classes that lint has not seen").doesNotExist();
    assertThat(Program.start(Map.of(), "git", "-C", clone, "status", "--short").succeed())
        .isEmpty();
  }

  @Test
  void theComposeFileIsValidWithPinnedImagesHealthChecksAndPortsOnLoopback() throws Exception {
    Path compose = Tools.at("QUEUETALLY_TEST_COMPOSE");
    JsonNode services =
        new ObjectMapper()
            .readTree(Program.start(Map.of(), compose, "config", "--format", "json").succeed())
            .get("services");
    assertThat(services).hasSize(3).allMatch(service -> service.has("healthcheck"));
    assertThat(services.findValuesAsText("host_ip")).hasSize(3).containsOnly("127.0.0.1");
    assertThat(services.findValuesAsText("image")).allMatch(image -> image.matches(".*:[\\d.]+"));
  }

  @Test
  void otherSerdesCanUseTheGeneratedClassesWithTheDocumentedJvmOption() throws Exception {
    String option =
        Files.readAllLines(Program.ROOT.resolve("docs/configuration.md")).stream()
            .filter(line -> line.startsWith("-Dorg.apache.avro"))
            .findFirst()
            .orElseThrow();
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    String classes = "app/target/queuetally/lib/queuetally.jar:system-tests/target/test-classes";
    String main = ClassLookUp.class.getName();

    assertThat(Program.start(Map.of(), java, "-cp", classes, main).finish().err())
        .contains("SecurityException");
    assertThat(Program.start(Map.of(), java, option, "-cp", classes, main).succeed())
        .isEqualTo("Slot\nGroupRow\n");
  }

  private static void addPlugIn(Path jar) throws IOException {
    String name = PlugInSerde.class.getName().replace('.', '/') + ".class";
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry(name));
      Files.copy(Program.ROOT.resolve("system-tests/target/test-classes").resolve(name), out);
    }
  }

  private void assertDemoServes(Path jdk, Path program) {
    try (Program demo =
        asOrdinaryUser(jdk, program, "demo", "--http-port", 0).awaitErr("http://")) {
      assertThat(asOrdinaryUser(jdk, program, "show").succeed()).contains("Total");
      demo.process().destroy();
      assertThat(demo.finish().status()).as(demo.toString()).isZero();
      assertThat(demo.err()).doesNotContain("WARNING");
    }
  }

  private static void assertCountsTheSlot(Program replay) throws Exception {
    JsonNode cluster = new ObjectMapper().readTree(replay.succeed()).at("/clusters/0");
    assertThat(cluster.get("cluster").asText()).isEqualTo("Zürich");
    assertThat(cluster.at("/groups/0/slots/Owner").asInt()).isEqualTo(1);
  }

  private Program asOrdinaryUser(Path jdk, Object... command) {
    List<Object> words = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      words.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    words.addAll(
        List.of("env", "-i", "-C", home, "PATH=/usr/bin:/bin", "HOME=" + home, "JAVA_HOME=" + jdk));
    words.addAll(List.of(command));
    return Program.start(Map.of(), words.toArray());
  }
}
