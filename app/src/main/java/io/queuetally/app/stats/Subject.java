package io.queuetally.app.stats;

import java.util.Arrays;
import java.util.Optional;

/**
 * What a list or a query is about. Each has the options {@code -NAMElist} and {@code -NAMEquery}.
 */
enum Subject {
  SLOTS("resource"),
  GROUPS("resgroup"),
  SUBMITTERS_ON_SCHEDDS("user"),
  SUBMITTERS("usergroup");

  private final String stem;

  Subject(String stem) {
    this.stem = stem;
  }

  static Optional<Subject> ofOption(String option) {
    return Arrays.stream(values())
        .filter(one -> option.matches("-" + one.stem + "(list|query)"))
        .findFirst();
  }
}
