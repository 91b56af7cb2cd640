package io.queuetally.benchmarks.comparison.contenders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LauncherFlagsTest {
  private static final Path ROOT = Path.of("..");

  @Test
  void readsEveryLineOfAVariableAndNoOther() throws IOException {
    assertThat(LauncherFlags.in(ROOT, "long_run"))
        .contains("-XX:MaxInlineLevel=8", "-XX:+UseTransparentHugePages")
        .noneMatch(flag -> flag.contains("Heap") || flag.endsWith("GC"));
    assertThat(LauncherFlags.in(ROOT, "small_heap")).contains("-XX:-G1UseAdaptiveIHOP");
    assertThatIOException().isThrownBy(() -> LauncherFlags.in(ROOT, "renamed"));
  }
}
