package io.queuetally.benchmarks.comparison.contenders;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ContenderTest {
  @Test
  void theMeasuredJvmFlagsAreThoseThatUsersGet() {
    assertThat(Path.of("../app/src/main/dist/bin/queuetally"))
        .content()
        .contains(Contender.LAUNCHER_FLAGS);
  }
}
