package io.queuetally.systemtests.support;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;

/** What the scripts in .ci/setup.d installed. */
public final class Tools {
  private Tools() {}

  public static Path at(String variable) {
    return Path.of(
        requireNonNull(
            System.getenv(variable), variable + " is not set; source the scripts in .ci/setup.d"));
  }
}
