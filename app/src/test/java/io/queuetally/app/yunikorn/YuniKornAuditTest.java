package io.queuetally.app.yunikorn;

import static io.queuetally.app.yunikorn.Recordings.JSON;
import static io.queuetally.app.yunikorn.Recordings.edit;
import static io.queuetally.app.yunikorn.Recordings.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.queuetally.app.audit.Comparisons;
import io.queuetally.app.cli.CommandRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YuniKornAuditTest {
  private static final String NEVER_RAISED = "yunikorn_queue_app{queue=\"\",state=\"new\"}: -1, 0";

  @TempDir Path temp;

  @ParameterizedTest
  @ValueSource(strings = {"01", "02", "recovered"})
  void findsNothingWhereTheSchedulerIsRight(String checkpoint) throws IOException {
    CommandRun run = CommandRun.queuetally("audit", Recordings.at(checkpoint));

    assertThat(run.status()).as("%s", run).isZero();
    assertThat(run.out()).matches("All \\d\\d+ figures agree.\\R");
  }

  @Test
  void findsTwentyEightPercentForATrueTwentyNine() throws IOException {
    assertThat(findings(Recordings.at("03")))
        .containsExactly(
            "default utilization vcore (%): 28, 29",
            "root absUsedCapacity vcore (%): 28, 29",
            "root.sales absUsedCapacity vcore (%): 28, 29",
            "root.sales absUsedCapacity memory (%): 28, 29",
            NEVER_RAISED);
  }

  @Test
  void findsTheLeakedApplicationGauges() throws IOException {
    assertThat(findings(Recordings.at("12")))
        .containsExactly(
            NEVER_RAISED,
            "yunikorn_queue_app{queue=\"root.eng.batch\",state=\"completing\"}: 1, 0",
            "yunikorn_queue_app{queue=\"root.eng.nomax\",state=\"new\"}: 1, 0",
            "yunikorn_scheduler_application_total{state=\"completing\"}: 1, 0");
  }

  @ParameterizedTest
  @MethodSource("io.queuetally.app.yunikorn.Recordings#all")
  void placeholdersCordonsAndZeroLimitsAreNoFault(Path folder) throws IOException {
    assertThat(findings(folder))
        .allMatch(one -> one.matches(".*(\\(%\\): 28, 29|state=\"(new|completing)\"}: .*)"));
  }

  @Test
  void findsLeakedSumsOnEverySurface() throws IOException {
    Recordings.copy("02", temp);
    edit(
        temp.resolve("queues.json"),
        root -> with(root, "queuename", "root.sales").putObject("pendingResource").put("vcore", 5));
    edit(
        temp.resolve("nodes.json"),
        nodes -> with(nodes, "nodeID", "node-1").putObject("allocated").put("pods", 1));
    edit(
        temp.resolve("partitions.json"),
        all -> with(all, "name", "default").put("totalContainers", -1));
    Files.writeString(
        temp.resolve("usage-users.json"),
        "[{\"userName\":\"ana\",\"queues\":{\"resourceUsage\":{\"nvidia.com/gpu\":2}}}]");
    String gauge =
        "yunikorn_queue_resource{queue=\"root\",resource=\"memory\",state=\"allocated\"}";
    Files.writeString(temp.resolve("metrics.txt"), gauge + " 1.073741824e+09\r\n");

    assertThat(findings(temp))
        .containsExactly(
            "default totalContainers: -1, 0",
            "root.sales pendingResource vcore: 5, 0",
            "node-1 allocated pods: 1, 0",
            "ana resourceUsage nvidia.com/gpu: 2, 0",
            gauge + ": 1073741824, 0");
  }

  @Test
  void printsSurfaceValuesAndCauseAsJsonAndExitsWithOne() throws IOException {
    CommandRun run = CommandRun.queuetally("audit", "--json", Recordings.at("03"));

    JsonNode first = JSON.readTree(run.out()).path("findings").get(0);
    assertThat(run.status()).isEqualTo(1);
    assertThat(first.path("surface").asText()).isEqualTo("/ws/v1/partitions");
    assertThat(first.path("reported").intValue()).isEqualTo(28);
    assertThat(first.path("recomputed").intValue()).isEqualTo(29);
    assertThat(first.path("cause").asText()).contains("floating point");
  }

  @Test
  void theNewestSavedPollsAreTakenAsConsecutive() throws IOException {
    for (String checkpoint : List.of("02", "03", "04", "05")) {
      Recordings.copy(checkpoint, temp.resolve(checkpoint));
    }

    CommandRun run = CommandRun.queuetally("audit", temp);

    assertThat(run.out()).contains("root.sales absUsedCapacity").doesNotContain("utilization");
  }

  @Test
  void saysWhatItCouldNotCompare() throws IOException {
    Files.delete(Recordings.copy("02", temp).resolve("metrics.txt"));

    assertThat(CommandRun.queuetally("audit", temp).err()).contains("/ws/v1/metrics is not");
  }

  @Test
  void aFolderThatCannotBeReadIsWrongUsage() throws IOException {
    assertThat(CommandRun.queuetally("audit", temp).status()).isEqualTo(2);

    Files.writeString(Recordings.copy("02", temp).resolve("metrics.txt"), "yunikorn_x{a=\"b\"} 4");
    CommandRun run = CommandRun.queuetally("audit", temp);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("metrics.txt", "cut short");
  }

  private static List<String> findings(Path folder) throws IOException {
    Comparisons result = new Comparisons();
    new YuniKornAudit().audit(folder, result);
    return result.findings().stream()
        .map(one -> one.figure() + ": " + one.reported() + ", " + one.recomputed())
        .toList();
  }
}
