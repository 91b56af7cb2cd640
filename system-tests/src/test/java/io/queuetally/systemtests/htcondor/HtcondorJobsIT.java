package io.queuetally.systemtests.htcondor;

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
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A collector follows the jobs of a real pool. The second schedd keeps no epoch history. */
class HtcondorJobsIT {
  private static final String UNTIL_TOLD = "while [ ! -e /srv/done ]; do sleep 0.2; done";
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;
  @TempDir Path data;
  @TempDir Path saved;
  private ResultReader results;

  @Test
  void usageEqualsTheScheddsOwnThroughEvictionsAStoppedScheddAndOurRestart() throws Exception {
    assumeTrue(System.getProperty("user.name").equals("root"), "the pool's namespaces need root");
    try (JobsPool pool = new JobsPool(folder);
        Program run = Program.queuetally("run", "--http-port=0", "--data-dir", data)) {
      pool.submit(
          "submit1",
          "ana",
          UNTIL_TOLD,
          "request_cpus=2",
          "accounting_group=physics",
          "-queue",
          "1");
      pool.submit("submit2", "ben", UNTIL_TOLD, "request_cpus=3", "-queue", "1");
      pool.submit("submit2", "cho", "exit 3", "request_cpus=64", "-queue", "1");
      run.awaitErr("Queuetally is running");
      Connection connection = DataFolder.runningIn(data).orElseThrow();
      try (ResultReader reader =
          new ResultReader(connection.kafkaSettings(), connection.topics(), Clock.systemUTC())) {
        results = reader;
        followUntilKilled(pool);
        followAgainWithAScheddStopped(pool);
        assertThat(results.next(Duration.ZERO).rejected()).isZero();
      }

      Program.queuetally(
              "publish", "--wait", "--data-dir", data, Files.createFile(folder.resolve("none")))
          .succeed();
      assertUsage(
          pool,
          JSON.readTree(
              Program.queuetally("history", "--usage", "--by=user", "--json", "--data-dir", data)
                  .succeed()));
      assertThat(
              Program.queuetally(
                      "audit",
                      "htcondor",
                      "--condor-status",
                      pool.condorStatus(),
                      "--interval=2s",
                      "--json")
                  .succeed())
          .containsPattern("\"findings\" ?: ?\\[ ?]");
      CommandRun audit =
          CommandRun.queuetally(
              "audit",
              "htcondor",
              "--condor-status=" + pool.condorStatus(),
              "--usage",
              "--data-dir=" + data);
      assertThat(audit.status()).as("%s", audit).isZero();
      assertThat(audit.out()).contains("Usage is proven");
    }
    assertThat(Program.queuetally("publish", "--dry-run", "--strict", saved).succeed())
        .contains(
            "\"root.physics\"",
            "\"FAILED\"",
            "\"reason\":\"NO_FIT\",\"detail\":\"no match found\"");
  }

  private void followUntilKilled(JobsPool pool) {
    try (Program collector = collect(pool)) {
      collector.awaitErr("the schedd submit2.example.org gives no epoch history");
      awaitUsers("ana 1 running on 2", "ben 1 running on 3", "cho 1 waiting for 64");
      pool.submit("submit1", "ana", "sleep 1", "max_materialize=2", "-queue", "4");
      pool.submit("submit2", "ben", "sleep 1", "-queue", "2");
      evictAndAwaitRestart(pool, "submit2");
      awaitUsers(
          "ana 1 running on 2, 4 completed",
          "ben 1 running on 3, 2 completed",
          "cho 1 waiting for 64");
      collector.kill();
    }
  }

  private void followAgainWithAScheddStopped(JobsPool pool) throws IOException {
    evictAndAwaitRestart(pool, "submit1");
    pool.submit("submit1", "cho", "sleep 1; exit 3", "-queue", "1");
    Files.createFile(folder.resolve("done"));
    await().atMost(Duration.ofMinutes(3)).until(() -> pool.history().size() == 9);
    pool.on("submit2", "condor_off", "-daemon", "schedd");
    await()
        .atMost(Duration.ofMinutes(3))
        .until(() -> !pool.on("cm", "condor_status", "-schedd", "-af", "Name").contains("submit2"));

    try (Program collector = collect(pool)) {
      collector.awaitErr("the schedd submit2.example.org does not answer");
      awaitUsers(
          "ana 5 completed", "ben 1 running on 3, 2 completed", "cho 1 waiting for 64, 1 failed");

      pool.on("submit2", "condor_on", "-daemon", "schedd");
      awaitUsers("ana 5 completed", "ben 3 completed", "cho 1 waiting for 64, 1 failed");
      assertThat(collector.err()).doesNotContain("are missing", "poll failed");
    }
  }

  private static void evictAndAwaitRestart(JobsPool pool, String schedd) {
    pool.on(schedd, "condor_vacate_job", "-fast", "1.0");
    await()
        .atMost(Duration.ofMinutes(3))
        .until(
            () ->
                pool.on(schedd, "condor_q", "1.0", "-af", "JobStatus", "NumShadowStarts")
                    .strip()
                    .equals("2 2"));
  }

  /** A run's end is stamped by two processes, which may differ by a second. */
  private static void assertUsage(JobsPool pool, JsonNode usage) {
    Map<String, Double> coresOfRuns = Map.of("ana", 2 * 2 + 4.0, "ben", 2 * 3 + 2.0, "cho", 1.0);
    Map<String, Double> own = new TreeMap<>();
    pool.history()
        .forEach(
            job ->
                own.merge(
                    job.split(" ", -1)[0], Double.valueOf(job.split(" ", -1)[1]), Double::sum));
    Map<String, JsonNode> rows = new TreeMap<>();
    usage.findParents("coreHours").stream()
        .filter(row -> row.has("user"))
        .forEach(row -> rows.put(row.get("user").asText(), row));

    assertThat(rows).containsOnlyKeys(own.keySet());
    rows.forEach(
        (user, row) ->
            assertThat(row.get("coreHours").asDouble() * 3600)
                .as(user)
                .isCloseTo(own.get(user), within(coresOfRuns.get(user) + 0.01)));
    assertThat(rows.values()).map(row -> row.get("started").asInt()).containsExactly(5, 3, 1);
  }

  private Program collect(JobsPool pool) {
    return Program.queuetally(
        "collect",
        "htcondor",
        "--condor-status",
        pool.condorStatus(),
        "--interval=2s",
        "--save",
        saved,
        "--data-dir",
        data);
  }

  private void awaitUsers(String... expected) {
    Users.awaitRows(results, Duration.ofMinutes(3), HtcondorJobsIT::told, expected);
  }

  private static String told(UserRow row) {
    ApplicationCounts jobs = row.getApplications();
    return row.getUser()
        + " "
        + Stream.of(
                jobs.getRunning()
                    + " running on "
                    + row.getAllocated().getOrDefault("cpu", 0L) / 1000,
                jobs.getPending()
                    + " waiting for "
                    + row.getPending().getOrDefault("cpu", 0L) / 1000,
                jobs.getCompleted() + " completed",
                jobs.getFailed() + " failed",
                jobs.getRemoved() + " removed")
            .filter(part -> !part.matches("0 [a-z ]+0?"))
            .collect(Collectors.joining(", "));
  }
}
