package io.queuetally.benchmarks.comparison.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** One version's launcher, as a user calls it, with a class-data archive of its own. */
record Program(Path launcher, Path cache) {
  /** What a command printed, and how long it took. */
  record Outcome(String out, double seconds) {}

  /** Fails unless the command succeeds. */
  Outcome call(Object... words) throws IOException, InterruptedException {
    return checked((status, out) -> status == 0, words);
  }

  /** Fails unless it has findings. A failed poll has the same status, but prints nothing. */
  Outcome audit(Object... words) throws IOException, InterruptedException {
    return checked((status, out) -> status == 1 && !out.isBlank(), words);
  }

  private Outcome checked(BiPredicate<Integer, String> succeeded, Object[] words)
      throws IOException, InterruptedException {
    Path err = cache.resolve("err");
    long start = System.nanoTime();
    Process process = builder(words).redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (!succeeded.test(process.waitFor(), out)) {
      throw new IOException(List.of(words) + " failed: " + Files.readString(err));
    }
    return new Outcome(out, secondsSince(start));
  }

  ProcessBuilder builder(Object... words) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(launcher), Stream.of(words)).map(Object::toString).toList());
    builder.environment().put("XDG_CACHE_HOME", cache.toString());
    builder.environment().put("XDG_DATA_HOME", cache.resolve("data").toString());
    // Release 0.1.0 polls only HTCondor's slots, and ignores this.
    builder.environment().put("QUEUETALLY_NO_JOBS", "true");

    return builder;
  }

  static double secondsSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
