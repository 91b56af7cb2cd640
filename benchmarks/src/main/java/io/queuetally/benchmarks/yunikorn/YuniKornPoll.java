package io.queuetally.benchmarks.yunikorn;

import static java.util.stream.Collectors.joining;

import io.queuetally.benchmarks.polls.StandIn;
import io.queuetally.benchmarks.polls.TimedPolls;
import io.queuetally.schedulers.http.WebAddress;
import io.queuetally.schedulers.http.WebSettings;
import io.queuetally.schedulers.yunikorn.LiveYuniKorn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/**
 * Times polls of 10,000 nodes and 10,000 applications with ten pods each, over HTTP from a server
 * in this process. The events are counted instead of sent.
 */
public final class YuniKornPoll {
  private static final int EACH = 10_000;
  private static final int PODS = 10;

  private static final String SIZE = "{\"memory\":4294967296,\"pods\":1,\"vcore\":2000}";

  private YuniKornPoll() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path answers = Files.createTempDirectory("yunikorn-poll");
    try (StandIn server = standIn(answers, EACH);
        LiveYuniKorn scheduler =
            new LiveYuniKorn(
                WebAddress.parse(server.url()), WebSettings.DEFAULT, Clock.systemUTC())) {
      TimedPolls polls = new TimedPolls(scheduler);
      polls.measure("first poll", 1 + EACH + EACH + EACH * PODS);
      polls.measure("nothing changed", 0);
    } finally {
      PathUtils.deleteDirectory(answers);
    }
  }

  /** With one application of ten pods for each node. */
  public static StandIn standIn(Path folder, int nodes) throws IOException {
    Files.writeString(folder.resolve("partitions"), "[{\"name\":\"default\"}]");
    Files.writeString(folder.resolve("queues"), "{\"queuename\":\"root\"}");
    Files.writeString(folder.resolve("nodes"), list(nodes, YuniKornPoll::node));
    Files.writeString(folder.resolve("active"), list(nodes, YuniKornPoll::application));
    for (String empty : List.of("completed", "rejected", "users")) {
      Files.writeString(folder.resolve(empty), "[]");
    }
    return StandIn.serving("yunikorn", folder);
  }

  private static String node(int number) {
    return """
        {"nodeID":"node-%d","schedulable":true,"capacity":{"memory":137438953472,"pods":110,\
        "vcore":32000},"allocations":%s}"""
        .formatted(number, pods(number));
  }

  private static String application(int number) {
    return """
        {"applicationID":"app-%d","partition":"default","queueName":"root.q%d","user":"u%d",\
        "submissionTime":1767607200000000001,"applicationState":"Running","allocations":%s,\
        "stateLog":[{"time":1767607201000000001,"applicationState":"Running"}]}"""
        .formatted(number, number % 100, number % 500, pods(number));
  }

  private static String pods(int number) {
    return list(
        PODS,
        pod ->
            """
            {"allocationKey":"pod-%d-%d","requestTime":1767607200000000000,"priority":"0",\
            "allocationTime":1767607200000000000,"resource":%s,"nodeId":"node-%d",\
            "applicationId":"app-%d"}"""
                .formatted(number, pod, SIZE, number, number));
  }

  private static String list(int count, IntFunction<String> entry) {
    return IntStream.range(0, count).mapToObj(entry).collect(joining(",", "[", "]"));
  }
}
