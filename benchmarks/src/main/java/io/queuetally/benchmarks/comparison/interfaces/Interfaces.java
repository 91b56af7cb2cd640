package io.queuetally.benchmarks.comparison.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.queuetally.benchmarks.comparison.rig.Log;
import io.queuetally.benchmarks.comparison.rig.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Each command and route on ten events and on a year of jobs, beside release 0.1.0. */
public record Interfaces(Pair small, Pair large) {
  private static final int JOBS_A_YEAR = 110_000;
  private static final int FEW_NODES = 10;

  /** The figures of both versions for one input, by name. */
  public record Pair(Map<String, Double> released, Map<String, Double> now) {}

  public static Interfaces measure(long seed) throws IOException, InterruptedException {
    Path root = Path.of(System.getProperty("queuetally.root", "."));
    Path folder = Scratch.newFolder("interfaces-");
    Program released = new Program(buildRelease(root), Scratch.newFolder("cache-"));
    Program now =
        new Program(
            root.resolve("app/target/queuetally/bin/queuetally"), Scratch.newFolder("cache-"));
    Path small = Jobs.write(folder.resolve("small.jsonl"), 3, Duration.ofDays(5), seed);
    Path large = Jobs.write(folder.resolve("large.jsonl"), JOBS_A_YEAR, Duration.ofDays(365), seed);
    for (Program program : List.of(released, now)) {
      // The first replay and the first server leave the class-data archives that later calls use.
      program.call("replay", small);
      try (Server first = new Server(program, "run", "--data-dir", Scratch.newFolder("first-"))) {
        first.await("/readyz");
      }
    }
    return new Interfaces(
        pair(released, now, small, FEW_NODES), pair(released, now, large, 10_000));
  }

  private static Pair pair(Program released, Program now, Path input, int nodes)
      throws IOException, InterruptedException {
    Log.say("Release 0.1.0 on %s", input.getFileName());
    Session before = new Session(released, true, Path.of(input + ".released")).run(input, nodes);
    Log.say("This version on %s", input.getFileName());
    Session after = new Session(now, false, Path.of(input + ".now")).run(input, nodes);
    if (nodes == FEW_NODES) {
      before.runWithoutInput();
      after.runWithoutInput();
    }
    if (after.coreHours.isEmpty() || !after.coreHours.equals(before.coreHours)) {
      throw new IllegalStateException(
          "the versions differ: " + before.coreHours + " and " + after.coreHours);
    }
    return new Pair(before.figures, after.figures);
  }

  /** Builds it from git, unless that has been done, and gives its launcher. */
  private static Path buildRelease(Path root) throws IOException, InterruptedException {
    Process build =
        new ProcessBuilder(
                "bash",
                "-ec",
                "source .ci/setup.d/30-release.sh >&2; echo \"$QUEUETALLY_TEST_RELEASE\"")
            .directory(root.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String launcher = new String(build.getInputStream().readAllBytes(), UTF_8).strip();
    if (build.waitFor() != 0) {
      throw new IOException("release 0.1.0 could not be built");
    }
    return Path.of(launcher);
  }
}
