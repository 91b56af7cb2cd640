package io.queuetally.benchmarks.comparison.parts;

import io.queuetally.benchmarks.comparison.contenders.Tuning;
import io.queuetally.benchmarks.comparison.rig.Preload;
import io.queuetally.benchmarks.comparison.workload.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;

/**
 * What every part is given.
 *
 * @param site the standard site, from which each part derives its own
 * @param loads where preloaded brokers are kept
 */
public record Bench(Site site, Path loads, Tuning tuning) {
  /** A site with multiples of the standard one's things, queues and events. */
  Site site(double things, int queues, double events) {
    return new Site(
        site.scale() * things, site.queues() * queues, (int) (site.events() * events), site.seed());
  }

  /** The site with over a million live things, when the standard one is at full size. */
  Site largeSite() {
    return site(2.5, 1, 0.6);
  }

  Preload load(Site wanted) throws IOException, InterruptedException, ExecutionException {
    return Preload.of(wanted, loads);
  }
}
