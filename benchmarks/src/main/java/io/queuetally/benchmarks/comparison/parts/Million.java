package io.queuetally.benchmarks.comparison.parts;

import io.queuetally.benchmarks.comparison.contenders.Contender;
import io.queuetally.benchmarks.comparison.contenders.QueuetallyOutput;
import io.queuetally.benchmarks.comparison.contenders.Tuning;
import io.queuetally.benchmarks.comparison.rig.Jvm;
import io.queuetally.benchmarks.comparison.rig.Log;
import io.queuetally.benchmarks.comparison.rig.Measurement;
import io.queuetally.benchmarks.comparison.rig.Preload;
import io.queuetally.benchmarks.comparison.rig.Trial;
import io.queuetally.benchmarks.comparison.workload.Expected;
import io.queuetally.benchmarks.comparison.workload.Site;
import io.queuetally.benchmarks.comparison.workload.Workload;
import io.queuetally.schemas.Event;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;

/**
 * Queuetally with a million live things in a 1 GiB heap, and then a new instance that has only the
 * changelogs.
 *
 * @param peakResidentMib the higher of the two instances'
 * @param restoreSeconds from launching the second JVM until it says that all is settled
 */
public record Million(
    long liveThings, Measurement run, long peakResidentMib, double restoreSeconds) {

  public static Million measure(Bench bench)
      throws IOException, InterruptedException, ExecutionException {
    Site site = bench.largeSite();
    Preload preload = bench.load(site);
    Tuning tuning = bench.tuning().withHeap("1g");
    long things = preload.expected().liveThings();
    Log.say("Memory: %,d live things in a heap of 1 GiB", things);
    try (Trial trial = new Trial(preload);
        QueuetallyOutput output = new QueuetallyOutput(trial.connection())) {
      Measurement run;
      try (Jvm first = Contender.QUEUETALLY.start(trial, tuning)) {
        run = trial.measure(first, output);
      }
      Log.say("%,d MiB resident; restoring", run.peakResidentMib());
      long start = System.nanoTime();
      try (Jvm second = Contender.QUEUETALLY.start(trial, tuning)) {
        output.awaitUnlessDead(second);
        double seconds = (System.nanoTime() - start) / 1e9;
        Log.say("Restored in %.1f s; checking with further events", seconds);
        // The old results would stand whatever was restored; these need each thing's last state.
        Workload workload = new Workload(site);
        List<Event> events = workload.take(site.events());
        events.addAll(workload.publish(site.events() / 20, trial.connection()));
        output.awaitUnlessDead(second);
        output.check(Expected.of(events));
        return new Million(
            things, run, Math.max(run.peakResidentMib(), second.peakResidentMib()), seconds);
      }
    }
  }
}
