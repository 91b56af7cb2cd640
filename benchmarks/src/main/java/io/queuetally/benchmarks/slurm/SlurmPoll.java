package io.queuetally.benchmarks.slurm;

import io.queuetally.benchmarks.polls.StandIn;
import io.queuetally.benchmarks.polls.TimedPolls;
import io.queuetally.schedulers.SchedulerSettings;
import io.queuetally.schedulers.slurm.Slurm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Times the reading and comparing of polls of 100,000 jobs and 10,000 shared nodes. Scripts that
 * print prepared answers stand in for Slurm's tools, and the events are counted instead of sent.
 */
public final class SlurmPoll {
  private static final int NODES = 10_000;
  private static final int RUNNING = 70_000;
  private static final int WAITING = 30_000;
  private static final int ENDED = 10_000;
  private static final int ACCOUNTS = 500;
  private static final long NOW = Instant.parse("2026-01-05T10:00:00Z").getEpochSecond();

  private static final String SCRIPT = "case \"$*\" in *config) ;; *) cat \"$0.out\" ;; esac\n";
  private static final String NODE =
      "NodeName=n%05d Arch=x86_64 CoresPerSocket=32 CPUAlloc=28 CPUEfctv=64 CPUTot=64 CPULoad=31.57 AvailableFeatures=(null)"
          + " ActiveFeatures=(null) Gres=(null) NodeAddr=n%1$05d NodeHostName=n%1$05d Version=24.11.5 OS=Linux 6.1.0 #1 SMP"
          + " PREEMPT_DYNAMIC RealMemory=257000 AllocMem=111501 FreeMem=18182 Sockets=2 Boards=1 State=MIXED ThreadsPerCore=1"
          + " TmpDisk=0 Weight=1 Owner=N/A MCS_label=N/A Partitions=batch,scavenge BootTime=1700000000 SlurmdStartTime=1700000000"
          + " LastBusyTime=1700000000 CfgTRES=cpu=64,mem=257000M,billing=64 AllocTRES=cpu=28,mem=111501M CurrentWatts=0 AveWatts=0";

  private SlurmPoll() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("slurm-poll");
    try {
      writeTools(folder, NODES);
      Slurm slurm = new Slurm();
      SchedulerSettings settings =
          new SchedulerSettings(
              Map.of(slurm.description().options().get(0), List.of(folder)),
              Map.of(),
              Duration.ZERO,
              Duration.ofMinutes(1));
      TimedPolls polls = new TimedPolls(slurm.connect(settings), Duration.ofSeconds(3));
      System.out.printf(
          "%,d jobs and %,d nodes, heap of %d MiB%n",
          RUNNING + WAITING, NODES, Runtime.getRuntime().maxMemory() >> 20);

      writeJobs(folder, NODES, 0);
      // The first poll also tells each job's wait and start.
      polls.measure("first poll", NODES + 7 * RUNNING + 4 * WAITING);
      polls.measure("nothing changed", 0);
      writeJobs(folder, NODES, ENDED);
      // Each of those jobs was on a node of its own, which now has more free.
      polls.measure("a tenth ended", 2 * ENDED);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  public static StandIn standIn(Path folder, int nodes) throws IOException {
    writeTools(folder, nodes);
    writeJobs(folder, nodes, 0);
    return new StandIn(List.of("slurm", "--slurm-bin=" + folder), () -> {});
  }

  private static void writeTools(Path folder, int nodes) throws IOException {
    for (String tool : List.of("squeue", "scontrol", "sacct", "sacctmgr", "sdiag")) {
      StandIn.script(folder.resolve(tool), SCRIPT);
    }
    write(folder, "sdiag", "DBD Agent queue size: 0", IntStream.empty(), job -> "");
    write(folder, "scontrol", NODE.formatted(0), IntStream.range(1, nodes), NODE::formatted);
    write(
        folder,
        "sacctmgr",
        "Account|ParentName|User|GrpTRES",
        IntStream.range(0, ACCOUNTS),
        "a%d|root||"::formatted);
  }

  private static void writeJobs(Path folder, int nodes, int ended) throws IOException {
    write(
        folder,
        "squeue",
        "JOBID|ARRAY_JOB_ID|ARRAY_TASK_ID|STATE|ACCOUNT|USER|PARTITION|SUBMIT_TIME|ELIGIBLE_TIME|START_TIME|END_TIME|RESIZE_TIME|RESTART_COUNT|TIME|TRES_ALLOC|NODELIST|REASON",
        IntStream.range(ended, nodes * ((RUNNING + WAITING) / NODES)),
        job ->
            (job < nodes * (RUNNING / NODES)
                    ? "%d|%1$d|N/A|RUNNING|%s|%d|%3$d|%d|NONE|N/A|0|1:00:00|%s|n%05d|None"
                    : "%d|%1$d|N/A|PENDING|%s|%d|%3$d|N/A|N/A|N/A|0|0:00|%5$s||Priority")
                .formatted(job, owner(job), submit(job), submit(job) + 60, size(job), job % nodes));
    write(
        folder,
        "sacct",
        "JobID|State|Account|User|Partition|Submit|Start|End|Suspended|AllocTRES",
        IntStream.range(0, ended),
        job ->
            "%d|COMPLETED|%s|%d|%d|%d|00:00:00|%s"
                .formatted(job, owner(job), submit(job), submit(job) + 60, NOW, size(job)));
  }

  private static String owner(int job) {
    return "a%d|user%d|batch".formatted(job % ACCOUNTS, job % 2000);
  }

  private static long submit(int job) {
    return NOW - 4000 - job / 10;
  }

  private static String size(int job) {
    return "cpu=%d,mem=%dM,node=1,billing=%1$d".formatted(1 + job % 8, 1000 + job % 97 * 100);
  }

  private static void write(
      Path folder, String tool, String first, IntStream numbers, IntFunction<String> row)
      throws IOException {
    Stream<String> lines = Stream.concat(Stream.of(first), numbers.mapToObj(row));
    Files.write(folder.resolve(tool + ".out"), lines.toList());
  }
}
