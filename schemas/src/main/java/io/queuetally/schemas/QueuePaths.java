package io.queuetally.schemas;

import org.jspecify.annotations.Nullable;

/** Dot-separated queue paths. */
public final class QueuePaths {
  public static final String ROOT = "root";

  /** The queue of an application that has not been seen, or that has none. */
  public static final String UNKNOWN = "root.(unknown)";

  private QueuePaths() {}

  /** The path from {@code root}. */
  public static String qualified(String path) {
    return path.startsWith("root.") || path.equals(ROOT) ? path : "root." + path;
  }

  /** The parent of a qualified path, or null for {@code root}. */
  public static @Nullable String parent(String path) {
    int dot = path.lastIndexOf('.');
    return dot < 0 ? null : path.substring(0, dot);
  }
}
