package io.queuetally.benchmarks.comparison.rig;

import io.queuetally.benchmarks.comparison.workload.Expected;
import java.io.IOException;

/** How a contender is known to have finished, and to be right. Made before the clock starts. */
public interface Finish extends AutoCloseable {
  /** Returns once the whole result is committed. The clock runs meanwhile. */
  void await() throws IOException;

  /** Fails unless the committed result equals the recount. */
  void check(Expected expected);

  @Override
  default void close() {}
}
