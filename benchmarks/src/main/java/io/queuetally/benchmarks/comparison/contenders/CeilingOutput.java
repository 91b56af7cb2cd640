package io.queuetally.benchmarks.comparison.contenders;

import io.queuetally.benchmarks.comparison.rig.Finish;
import io.queuetally.benchmarks.comparison.rig.Jvm;
import io.queuetally.benchmarks.comparison.workload.Expected;
import java.io.IOException;
import java.util.Map;

/** The ceiling writes nothing, so a checksum shows that it decoded every event once. */
final class CeilingOutput implements Finish {
  private final Jvm ceiling;
  private String checksum = "";

  CeilingOutput(Jvm ceiling) {
    this.ceiling = ceiling;
  }

  @Override
  public void await() throws IOException {
    checksum = ceiling.answer();
  }

  @Override
  public void check(Expected expected) {
    Expected.require(
        Map.of("checksum", checksum), Map.of("checksum", Long.toString(expected.checksum())));
  }
}
