package io.queuetally.app.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs {@link Fuzzer} in a JVM with a small heap. {@code -Dfuzz.seed} and {@code -Dfuzz.cases}
 * search further.
 */
class FuzzTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"ads", "events", "avro"})
  void damagedInputIsReadOrRefusedWithinACapOnMemoryAndTime(String target) throws Exception {
    Path output = folder.resolve("output");
    Process fuzzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Fuzzer.class.getName(),
                target,
                System.getProperty("fuzz.seed", "1"),
                System.getProperty("fuzz.cases", "3000"),
                folder.resolve("input").toString())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(fuzzer.waitFor(10, TimeUnit.MINUTES)).as("ended").isTrue();
    } finally {
      fuzzer.destroyForcibly();
    }

    // The JDK's XML parser prints a class name of its own before it refuses a cut-off DOCTYPE.
    String printed =
        Files.readString(output).replaceAll("com\\.sun\\..*XMLEntityScanner\\$1\\R", "");
    // Nothing else may be printed, and the cases must reach both outcomes.
    assertThat(printed).matches("[1-9]\\d* read, [1-9]\\d* refused\\R");
  }
}
