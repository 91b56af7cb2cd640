package io.queuetally.benchmarks.comparison.contenders;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the launcher's JVM flags, so that what is measured is what users run. */
final class LauncherFlags {
  private static final Pattern FLAG = Pattern.compile("-XX:[^\\s\"]+");

  private LauncherFlags() {}

  /** Those that it puts into one of its variables. */
  static List<String> in(Path root, String variable) throws IOException {
    List<String> flags =
        Files.readAllLines(root.resolve("app/src/main/dist/bin/queuetally")).stream()
            .filter(line -> line.contains(variable + "=\""))
            .flatMap(line -> FLAG.matcher(line).results().map(MatchResult::group))
            .toList();
    if (flags.isEmpty()) {
      throw new IOException("the launcher sets no flags in " + variable);
    }
    return flags;
  }
}
