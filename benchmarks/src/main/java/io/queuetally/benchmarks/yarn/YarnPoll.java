package io.queuetally.benchmarks.yarn;

import static io.queuetally.benchmarks.yarn.LargeCluster.APPLICATIONS;
import static io.queuetally.benchmarks.yarn.LargeCluster.NODES;
import static io.queuetally.benchmarks.yarn.LargeCluster.QUEUES;
import static io.queuetally.benchmarks.yarn.LargeCluster.SPANNING;

import io.queuetally.benchmarks.polls.StandIn;
import io.queuetally.benchmarks.polls.TimedPolls;
import io.queuetally.schedulers.LiveScheduler;
import io.queuetally.schedulers.SchedulerSettings;
import io.queuetally.schedulers.yarn.Yarn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/**
 * Times the fetching, reading and comparing of polls of 10,000 nodes and 10,000 applications. A
 * server in this JVM with prepared answers stands in for the ResourceManager, and the events are
 * counted instead of sent.
 */
public final class YarnPoll {
  private static final int CHANGED = APPLICATIONS / 10;

  private YarnPoll() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path answers = Files.createTempDirectory("yarn-poll");
    StandIn server = standIn(answers, NODES);
    List<String> urls = List.of(server.url());
    SchedulerSettings settings =
        new SchedulerSettings(
            Map.of(Yarn.URLS, urls), Map.of(), Duration.ZERO, Duration.ofMinutes(1));
    try (server;
        LiveScheduler cluster = new Yarn().connect(settings)) {
      System.out.printf(
          "%,d nodes and %,d applications in %d MiB of JSON, %,d calls for containers, heap of %d MiB%n",
          NODES,
          APPLICATIONS,
          PathUtils.sizeOfDirectory(answers) >> 20,
          SPANNING,
          Runtime.getRuntime().maxMemory() >> 20);
      TimedPolls polls = new TimedPolls(cluster);
      // Each application has one ask, and an allocation in each of its partitions.
      polls.measure("first poll", NODES + QUEUES + 3 * APPLICATIONS + SPANNING);
      polls.measure("nothing changed", 0);
      LargeCluster.write(answers, NODES, CHANGED);
      polls.measure("a tenth changed", CHANGED);
    } finally {
      PathUtils.deleteDirectory(answers);
    }
  }

  public static StandIn standIn(Path folder, int nodes) throws IOException {
    LargeCluster.write(folder, nodes, 0);
    return StandIn.serving("yarn", folder);
  }
}
