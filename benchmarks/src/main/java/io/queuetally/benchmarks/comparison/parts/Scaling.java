package io.queuetally.benchmarks.comparison.parts;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.queuetally.benchmarks.comparison.contenders.Contender;
import io.queuetally.benchmarks.comparison.rig.Log;
import io.queuetally.benchmarks.comparison.rig.Measurement;
import io.queuetally.benchmarks.comparison.rig.Preload;
import io.queuetally.benchmarks.comparison.workload.Site;
import java.io.IOException;
import java.util.concurrent.ExecutionException;

/** Queuetally's CPU for each event at ten times the things, and at ten times the queues. */
public record Scaling(Point base, Point tenTimesThings, Point tenTimesQueues) {

  /** One run on one site. */
  public record Point(long liveThings, int queues, Measurement run) {}

  public static Scaling measure(Bench bench)
      throws IOException, InterruptedException, ExecutionException {
    Site large = bench.largeSite();
    double tenth = large.scale() / 10;
    return new Scaling(
        point(bench, new Site(tenth, large.queues(), large.events(), large.seed())),
        point(bench, large),
        point(bench, new Site(tenth, 10 * large.queues(), large.events(), large.seed())));
  }

  private static Point point(Bench bench, Site site)
      throws IOException, InterruptedException, ExecutionException {
    Preload preload = bench.load(site);
    long things = preload.expected().liveThings();
    Log.say("Scaling: %,d live things, %,d queues", things, site.queues());
    return new Point(things, site.queues(), Contender.QUEUETALLY.measure(preload, bench.tuning()));
  }

  @JsonProperty
  public double thingsRatio() {
    return cost(tenTimesThings) / cost(base);
  }

  @JsonProperty
  public double queuesRatio() {
    return cost(tenTimesQueues) / cost(base);
  }

  /** Without the compiler, whose fixed cost would pull every ratio toward 1. */
  private static double cost(Point point) {
    return point.run().cpuSecondsPerMillionWithoutCompiler();
  }
}
