package io.queuetally.benchmarks.htcondor;

import io.queuetally.benchmarks.polls.StandIn;
import io.queuetally.benchmarks.polls.TimedPolls;
import io.queuetally.schedulers.htcondor.LivePool;
import io.queuetally.schedulers.local.Tool;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/**
 * Times the reading and comparing of polls of 200,000 slots. A script that prints a prepared answer
 * stands in for condor_status, and the events are counted instead of sent.
 */
public final class HtcondorPoll {
  private static final int SLOTS = 200_000;
  private static final int CHANGED = 20_000;

  private static final String SCRIPT =
      """
      case "$*" in
        *-submitters*) ;;
        *-collector*) echo '[{"DaemonStartTime": 1700000000}]' ;;
        *) cat "$0.out" ;;
      esac
      """;
  private static final String AD =
      """
      {
        "Arch": "X86_64",
        "Cpus": %d,
        "GPUs": 0,
        "KeyboardIdle": 86400,
        "LastHeardFrom": 1767607200,
        "LoadAvg": 0.97,
        "Machine": "worker%05d.example.org",
        "Memory": 4096,
        "MyType": "Machine",
        "Name": "slot1_%d@worker%05d.example.org",
        "OpSys": "LINUX",
        "SlotID": 1,
        "State": "%s"
      }
      """;

  private HtcondorPoll() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("htcondor-poll");
    try {
      measure(StandIn.script(folder.resolve("condor_status"), SCRIPT));
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static void measure(Path script) throws IOException, InterruptedException {
    LivePool pool =
        new LivePool(
            new Tool("condor_status", List.of(script.toString()), Duration.ofMinutes(1)),
            null,
            List.of(),
            Duration.ZERO,
            Clock.systemUTC());
    TimedPolls polls = new TimedPolls(pool);
    System.out.printf("%,d slots, heap of %d MiB%n", SLOTS, Runtime.getRuntime().maxMemory() >> 20);

    write(script, SLOTS, 0);
    polls.measure("first poll", SLOTS);
    polls.measure("nothing changed", 0);
    write(script, SLOTS, CHANGED);
    polls.measure("a tenth changed", CHANGED);
  }

  /** With twenty slots for each node, and no jobs. */
  public static StandIn standIn(Path folder, int nodes) throws IOException {
    Path script = StandIn.script(folder.resolve("condor_status"), SCRIPT);
    write(script, 20 * nodes, 0);
    return new StandIn(List.of("htcondor", "--condor-status=" + script), () -> {});
  }

  private static void write(Path script, int slots, int preempting) throws IOException {
    try (Writer json = Files.newBufferedWriter(Path.of(script + ".out"))) {
      for (int slot = 0; slot < slots; slot++) {
        String state = slot < preempting ? "Preempting" : "Claimed";
        json.write(slot == 0 ? "[\n" : ",\n");
        json.write(AD.formatted(1 + slot % 4, slot / 32, slot % 32, slot / 32, state));
      }
      json.write("]\n");
    }
  }
}
