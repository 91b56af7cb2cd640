package io.queuetally.app.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.queuetally.app.cli.Failure;
import io.queuetally.app.settings.Connection;
import io.queuetally.schemas.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.utils.Utils;

/** The folder of one embedded pipeline, held by one process at a time. */
public final class DataFolder implements AutoCloseable {
  /** The local stores' place, also when the broker is somewhere else. */
  public static final String STATE = "state";

  static final String KAFKA = "kafka";
  static final String SCHEMAS = "schemas.json";

  private static final String LOCK = "queuetally.lock";

  /** Closing any channel to a file drops the process's lock on it, so ours are never probed. */
  private static final Set<Path> HELD_HERE = new HashSet<>();

  private final Path path;
  private final FileChannel lock;
  private final Optional<Endpoints> previous;

  private DataFolder(Path path, FileChannel lock) throws IOException {
    this.path = path;
    this.lock = lock;
    this.previous = Endpoints.read(path);
    if (previous.isPresent()) {
      previous.get().notReady().write(path);
    }
  }

  /** Where {@code run} keeps its data unless told otherwise. */
  public static Path standard(Map<String, String> environment) {
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return Path.of(environment.getOrDefault("XDG_DATA_HOME", home + "/.local/share"), "queuetally");
  }

  /** Where commands with no options look for a demo. */
  public static Path ofDemo(Map<String, String> environment) {
    return standard(environment).resolveSibling("queuetally-demo");
  }

  /** Takes the folder, creating it for this user alone if it is new. */
  public static DataFolder open(Path folder) {
    synchronized (HELD_HERE) {
      try {
        if (!Files.isDirectory(folder)) {
          Files.createDirectories(folder);
          Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
        Path path = folder.toRealPath();
        DiskSpace.check(path);
        if (!HELD_HERE.contains(path)) {
          FileChannel lock = FileChannel.open(path.resolve(LOCK), CREATE, WRITE);
          if (lock.tryLock() != null) {
            DataFolder opened = new DataFolder(path, lock);
            HELD_HERE.add(path);
            return opened;
          }
          lock.close();
        }
      } catch (IOException e) {
        throw Failure.failed(
            "cannot write to the data folder " + folder + " (" + e + "); give another --data-dir",
            e);
      }
    }
    throw Failure.failed(
        "the data folder "
            + folder
            + " is in use by another Queuetally; stop that one, or give another --data-dir");
  }

  /** The way to the embedded pipeline that is running in this folder, if one is. */
  public static Optional<Connection> runningIn(Path folder) {
    return endpointsIn(folder)
        .filter(endpoints -> endpoints.ready() && isHeld(folder))
        .map(Endpoints::connection);
  }

  /** The topics that this folder's pipeline last used, or the default ones. */
  public static Topics topicsIn(Path folder) {
    return endpointsIn(folder).map(found -> found.connection().topics()).orElse(Topics.DEFAULT);
  }

  private static Optional<Endpoints> endpointsIn(Path folder) {
    try {
      return Endpoints.read(folder);
    } catch (IOException e) {
      throw Failure.failed("cannot read the data folder " + folder + " (" + e + ")", e);
    }
  }

  /** Whether any process has the folder open. */
  public static boolean isHeld(Path folder) {
    synchronized (HELD_HERE) {
      try {
        if (HELD_HERE.contains(folder.toRealPath())) {
          return true;
        }
        try (FileChannel probe = FileChannel.open(folder.resolve(LOCK), READ)) {
          return probe.tryLock(0, Long.MAX_VALUE, true) == null;
        }
      } catch (NoSuchFileException e) {
        return false;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public Path path() {
    return path;
  }

  /** Where the servers listened the last time, so that clients left running find them again. */
  Optional<Endpoints> previous() {
    return previous;
  }

  /** Whether an embedded pipeline has run in this folder. */
  public static boolean holdsData(Path folder) {
    return Files.isDirectory(folder.resolve(KAFKA));
  }

  /** Deletes only what Queuetally put there. */
  void discardData() {
    for (String name : List.of(KAFKA, STATE, SCHEMAS)) {
      try {
        Utils.delete(path.resolve(name).toFile());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void close() {
    synchronized (HELD_HERE) {
      try {
        lock.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        HELD_HERE.remove(path);
      }
    }
  }
}
