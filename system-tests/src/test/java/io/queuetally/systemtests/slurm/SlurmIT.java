package io.queuetally.systemtests.slurm;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.queuetally.app.CommandRun;
import io.queuetally.app.kafka.Connection;
import io.queuetally.app.kafka.DataFolder;
import io.queuetally.results.ResultReader;
import io.queuetally.schemas.results.ApplicationCounts;
import io.queuetally.schemas.results.UserRow;
import io.queuetally.systemtests.support.Program;
import io.queuetally.systemtests.support.Users;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A collector follows a real Slurm, and ends equal to the workload's own ledger. */
class SlurmIT {
  private static final String UNTIL_TOLD = "while [ ! -e /srv/done ]; do sleep 0.2; done";
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final List<String> HOURS = List.of("coreHours", "gibHours", "gpuHours");

  @TempDir Path folder;
  @TempDir Path data;
  @TempDir Path saved;

  /** The cores, GiB and GPUs of the jobs, by their names. */
  private final Map<String, List<Integer>> ledger = new HashMap<>();

  private ResultReader results;

  @Test
  void usageEqualsTheLedgerThroughOurRestartAStoppedDatabaseAndABackfill() throws Exception {
    assumeTrue(
        System.getenv("QUEUETALLY_SLURM") != null, "Slurm needs root, and .ci/setup.d/45-slurm.sh");
    try (Program run = Program.queuetally("run", "--http-port=0", "--data-dir", data);
        SlurmCluster slurm = new SlurmCluster(folder)) {
      run.awaitErr("Queuetally is running");
      Connection connection = DataFolder.runningIn(data).orElseThrow();
      try (ResultReader reader =
          new ResultReader(connection.kafkaSettings(), connection.topics(), Clock.systemUTC())) {
        results = reader;
        followUntilKilled(slurm);
        followAgainWithoutTheDatabase(slurm);
        assertUsage(slurm, "hpc");

        for (String cluster : List.of("hpc", "past")) {
          succeed(
              "collect",
              "slurm",
              "--slurm-bin=" + slurm.bin(),
              "--since=-2d",
              "--cluster=" + cluster,
              "--data-dir=" + data);
          assertUsage(slurm, cluster);
        }
        assertThat(results.next(Duration.ZERO).rejected()).isZero();
      }
      assertThat(
              CommandRun.queuetally(
                      "audit",
                      "slurm",
                      "--slurm-bin=" + slurm.bin(),
                      "--polls=2",
                      "--interval=1s",
                      "--usage",
                      "--cluster=hpc",
                      "--data-dir=" + data)
                  .out())
          .contains("Usage is proven");
    }
    assertThat(succeed("publish", "--dry-run", "--strict", saved.toString()))
        .contains("\"root.science.physics\"", "\"REQUEUED\"");
  }

  private void followUntilKilled(SlurmCluster slurm) {
    try (Program collector = collect(slurm)) {
      collector.awaitErr("following");
      submit(slurm, "ana", "gpus", 4, 8, 2, "-p gpu -c4 --mem=8G --gres=gpu:a100:2", UNTIL_TOLD);
      String requeued = submit(slurm, "ana", "wide", 2, 2, 0, "-N2 -w c[1-2] --mem=1G", UNTIL_TOLD);
      submit(slurm, "ana", "either", 1, 1, 3, "-p batch,gpu --mem=1G --gpus=3", "exit 3");
      submit(slurm, "ben", "sweep", 1, 1, 0, "-a 0-3%2 --mem=1G", "sleep 1");
      submit(slurm, "ben", "held", 1, 1, 0, "-H -a 0-35:5 --mem=1G", "true");
      submit(slurm, "ben", "mixed", 2, 1, 0, "-c2 --mem=1G : -J mixed -c2 --mem=1G", "sleep 1");
      String frozen = submit(slurm, "cho", "frozen", 3, 2, 0, "-c3 --mem=2G", UNTIL_TOLD);
      awaitUsers(
          "ana 2 running, 1 pending, 6 cores",
          "ben 8 pending, 6 completed",
          "cho 1 running, 3 cores");

      CommandRun audit =
          CommandRun.queuetally(
              "audit", "slurm", "--slurm-bin=" + slurm.bin(), "--polls=2", "--interval=1s");
      assertThat(audit.out())
          .contains("sum of the partitions' allocated CPUs")
          .doesNotContain("AllocTRES");
      assertThat(audit.err()).contains("sreport is compared");

      slurm.run("scontrol suspend " + frozen + " && scontrol requeue " + requeued);
      awaitUsers(
          "ana 2 running, 1 pending, 1 requeued, 6 cores",
          "ben 8 pending, 6 completed",
          "cho 1 suspended");
      collector.kill();
    }
  }

  private void followAgainWithoutTheDatabase(SlurmCluster slurm) {
    slurm.run("sacctmgr -i shutdown");
    submit(slurm, "cho", "unseen", 5, 3, 0, "-c5 --mem=3G", "sleep 2");
    slurm.run("scancel -n frozen && scancel -n held && touch done");
    await().atMost(PATIENCE).until(() -> slurm.run("squeue -h -t all").isBlank());
    try (Program collector = collect(slurm)) {
      collector.awaitErr("usage catches up later");
      awaitUsers("ana 1 requeued, 3 removed", "ben 6 completed", "cho 1 removed");

      slurm.run("slurmdbd");
      awaitUsers(
          "ana 2 completed, 1 failed, 1 requeued",
          "ben 6 completed, 8 killed",
          "cho 1 completed, 1 killed");
      assertThat(collector.err()).doesNotContain("poll failed");
    }
  }

  private String submit(
      SlurmCluster slurm,
      String user,
      String name,
      int cores,
      int gib,
      int gpus,
      String options,
      String command) {
    ledger.put(name, List.of(cores, gib, gpus));
    return slurm.submit(user, "-J " + name + " " + options, command);
  }

  private void assertUsage(SlurmCluster slurm, String cluster) throws IOException {
    succeed(
        "publish",
        "--wait",
        "--data-dir=" + data,
        Files.createTempFile(folder, "none", "").toString());
    List<JsonNode> rows =
        new ObjectMapper()
                .readTree(
                    succeed(
                        "history",
                        "--usage",
                        "--by=user",
                        "--json",
                        "--cluster=" + cluster,
                        "--data-dir=" + data))
                .findParents("coreHours")
                .stream()
                .filter(row -> row.has("user"))
                .toList();
    List<SlurmCluster.LoggedRun> log = slurm.completionLog();
    assertThat(log).hasSize(12);
    assertThat(rows)
        .map(row -> row.get("user").asText())
        .containsExactlyInAnyOrder("ana", "ben", "cho");
    for (JsonNode row : rows) {
      List<SlurmCluster.LoggedRun> own =
          log.stream().filter(one -> one.user().equals(row.get("user").asText())).toList();
      assertThat(row.get("started").asInt()).as("%s", row).isEqualTo(own.size());
      for (String figure : HOURS) {
        long expected =
            own.stream()
                .mapToLong(one -> one.seconds() * ledger.get(one.name()).get(HOURS.indexOf(figure)))
                .sum();
        assertThat(row.path(figure).asDouble() * 3600)
            .as("%s of %s in %s", figure, row, own)
            .isCloseTo((double) expected, within(1e-6));
      }
    }
  }

  private static String succeed(Object... arguments) {
    CommandRun command = CommandRun.queuetally(arguments);
    assertThat(command.status()).as("%s", command).isZero();
    return command.out();
  }

  private Program collect(SlurmCluster slurm) {
    // A user's own filter must not hide the others' jobs.
    return Program.start(
        Map.of("SQUEUE_USERS", "ana", "PATH", slurm.bin() + ":" + System.getenv("PATH")),
        Program.QUEUETALLY,
        "collect",
        "slurm",
        "--cluster=hpc",
        "--interval=1s",
        "--save",
        saved,
        "--data-dir",
        data);
  }

  private void awaitUsers(String... expected) {
    Users.awaitRows(results, PATIENCE, SlurmIT::told, expected);
  }

  private static String told(UserRow row) {
    ApplicationCounts jobs = row.getApplications();
    return Stream.of(
            jobs.getRunning() + " running",
            jobs.getSuspended() + " suspended",
            jobs.getPending() + " pending",
            jobs.getCompleted() + " completed",
            jobs.getFailed() + " failed",
            jobs.getKilled() + " killed",
            jobs.getRequeued() + " requeued",
            jobs.getRemoved() + " removed",
            row.getAllocated().getOrDefault("cpu", 0L) / 1000 + " cores")
        .filter(part -> !part.startsWith("0 "))
        .collect(joining(", ", row.getUser() + " ", ""));
  }
}
