package io.queuetally.benchmarks.comparison.interfaces;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.queuetally.benchmarks.comparison.rig.Log;
import io.queuetally.benchmarks.comparison.rig.Scratch;
import io.queuetally.benchmarks.htcondor.HtcondorPoll;
import io.queuetally.benchmarks.polls.StandIn;
import io.queuetally.benchmarks.slurm.SlurmPoll;
import io.queuetally.benchmarks.yarn.YarnPoll;
import io.queuetally.benchmarks.yunikorn.YuniKornPoll;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What an operator does with one version and one input, each step timed. */
final class Session {
  private static final int COMMAND_RUNS = 3;
  private static final int ROUTE_RUNS = 9;
  private static final Duration IDLE = Duration.ofSeconds(15);
  private static final String MONTH = "--from=2025-12-01 --to=2026-01-01";
  private static final String USAGE = "history --usage --json " + MONTH;
  private static final String HISTORY_ROUTE =
      "/api/v1/history?section=queues&name=root&last=30d&cluster=" + Jobs.CLUSTER;

  private static final List<String> COMMANDS =
      List.of(
          "show",
          USAGE,
          "history --last=30d",
          "explain applications.running",
          "stats -resgrouplist");
  private static final List<String> NEW_COMMANDS =
      List.of(
          "client-config",
          "applications --user=user1",
          "history --usage --by=user,queue --month=" + Jobs.LAST_MONTH);

  /** The schedulers whose stand-ins show totals of their own, and wrong ones. */
  private static final List<String> AUDITED = List.of("yarn", "yunikorn");

  private static final List<String> ROUTES =
      List.of(
          "/",
          "/api/v1/report",
          "/api/v1/clusters",
          "/api/v1/groups",
          "/api/v1/submitters",
          "/api/v1/partitions",
          "/api/v1/queues",
          "/api/v1/users",
          "/api/v1/rejected",
          HISTORY_ROUTE,
          "/api/v1/history/series?section=queues",
          "/api/v1/usage?last=30d",
          "/api/v1/explain?figure=applications.running",
          "/ws/v1/cluster/metrics",
          "/metrics",
          "/healthz",
          "/readyz");
  private static final List<String> NEW_ROUTES =
      List.of(
          "/api/v1/overview",
          "/api/v1/connection",
          "/api/v1/openapi.yaml",
          "/api/v1/applications?user=user1",
          "/api/v1/history/in-range?section=queues&last=30d",
          "/api/v1/stats?subject=resgroup",
          "/api/v1/usage?by=user,queue&month=" + Jobs.LAST_MONTH);

  final Map<String, Double> figures = new LinkedHashMap<>();

  /** The month's core-hours of each queue, by which the two versions are compared. */
  final Map<String, Double> coreHours = new TreeMap<>();

  private final Program program;
  private final boolean released;
  private final Path data;

  Session(Program program, boolean released, Path data) {
    this.program = program;
    this.released = released;
    this.data = data;
  }

  /** Times the commands that take no input. */
  void runWithoutInput() throws IOException, InterruptedException {
    for (String command : List.of("--help", "completion")) {
      note(command, program.call(command).seconds());
    }
    timeStart("demo, until ready", "/readyz", "demo");
  }

  /** The collectors poll clusters of this many nodes. */
  Session run(Path input, int nodes) throws IOException, InterruptedException {

    note("replay", program.call("replay", input).seconds());
    long start = System.nanoTime();
    try (Server server = new Server(program, "run", "--data-dir", data)) {
      server.await("/readyz");
      note("run, until ready", Program.secondsSince(start));
      note(
          "publish --wait",
          program
              .call("publish", "--wait", "--wait-timeout=30m", "--data-dir", data, input)
              .seconds());
      ask(server);
      note("run, peak resident MiB", (double) server.peakResidentMib());
      server.cores(IDLE);
      note("run, % of a core when idle", 100 * server.cores(IDLE));
      timeStart(
          "serve on its folder, until history is served",
          HISTORY_ROUTE,
          "serve",
          "--data-dir",
          data);
      if (!released) {
        note("backup", program.call("backup", "--data-dir", data, data + ".backup").seconds());
      }
    }
    start = System.nanoTime();
    try (Server server = new Server(program, "run", "--data-dir", data)) {
      server.await(HISTORY_ROUTE);
      note("run again, until history is served", Program.secondsSince(start));
      if (!released) {
        note(
            "publish --server, of the same again",
            program
                .call(
                    "publish",
                    "--server",
                    server.url(),
                    "--http-write-token-file",
                    server.writeToken(),
                    input)
                .seconds());
      }
      collect(nodes);
    }
    if (!released) {
      note("reset", program.call("reset", "--yes", "--data-dir", data).seconds());
      note(
          "restore",
          program.call("restore", "--data-dir", data + ".restored", data + ".backup").seconds());
    }
    return this;
  }

  private void timeStart(String name, String route, Object... command) throws IOException {
    long start = System.nanoTime();
    try (Server server = new Server(program, command)) {
      server.await(route);
      note(name, Program.secondsSince(start));
    }
  }

  private void collect(int nodes) throws IOException, InterruptedException {
    List<StandIn.Maker> always =
        List.of(HtcondorPoll::standIn, YarnPoll::standIn, YuniKornPoll::standIn);
    for (StandIn.Maker maker : known(always, List.of(SlurmPoll::standIn))) {
      try (StandIn scheduler = maker.make(Scratch.newFolder("stand-in-"), nodes)) {
        String name = scheduler.words().get(0);
        List<String> words = new ArrayList<>(List.of("collect"));
        words.addAll(scheduler.words());
        words.addAll(List.of("--once", "--cluster=" + name, "--data-dir=" + data));
        note("collect " + name + " --once", program.call(words.toArray()).seconds());
        // Waits for the poll to be counted.
        program.call(
            "publish",
            "--wait",
            "--data-dir",
            data,
            Files.createTempFile(program.cache(), "empty", ""));
        note(
            "drop-cluster of that " + name,
            program.call("drop-cluster", "--yes", "--data-dir", data, name).seconds());
        if (AUDITED.contains(name)) {
          note(
              "audit " + name + ", of two polls",
              program
                  .audit("audit", name, scheduler.url(), "--polls=2", "--interval=1ms")
                  .seconds());
        }
      }
    }
  }

  private void ask(Server server) throws IOException, InterruptedException {
    server.await(HISTORY_ROUTE);
    for (String command : known(COMMANDS, NEW_COMMANDS)) {
      double[] seconds = new double[COMMAND_RUNS];
      for (int run = 0; run < seconds.length; run++) {
        Program.Outcome outcome =
            program.call(
                Stream.concat(Stream.of(command.split(" ")), Stream.of("--data-dir=" + data))
                    .toArray());
        seconds[run] = outcome.seconds();
        if (command.equals(USAGE)) {
          new ObjectMapper()
              .readTree(outcome.out())
              .get("rows")
              .forEach(
                  row -> coreHours.put(row.get("queue").asText(), row.get("coreHours").asDouble()));
        }
      }
      note(command, median(seconds));
    }
    for (String route : known(ROUTES, NEW_ROUTES)) {
      double[] seconds = new double[ROUTE_RUNS];
      for (int run = 0; run < seconds.length; run++) {
        seconds[run] = server.get(route);
      }
      note("GET " + route, median(seconds));
    }
  }

  private <T> List<T> known(List<T> always, List<T> sinceTheRelease) {
    return released ? always : Stream.concat(always.stream(), sinceTheRelease.stream()).toList();
  }

  private void note(String name, double figure) {
    Log.say("%s: %.3f", name, figure);
    figures.put(name, figure);
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }
}
