package io.queuetally.benchmarks.comparison.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** This process's temporary folder, which goes when it ends, even by interruption. */
public final class Scratch {
  private static @Nullable Path root;

  private Scratch() {}

  public static synchronized Path newFolder(String prefix) throws IOException {
    if (root == null) {
      Path made = Files.createTempDirectory("queuetally-benchmark-");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(made)));
      root = made;
    }
    return Files.createTempDirectory(root, prefix);
  }

  private static void discard(Path folder) {
    // They may still be writing there.
    for (ProcessHandle child : ProcessHandle.current().children().toList()) {
      child.destroyForcibly();
      child.onExit().join();
    }
    FileUtils.deleteQuietly(folder.toFile());
  }
}
