package io.queuetally.systemtests.faults;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What went wrong in a run. Only the first few of a kind are kept, as one fault breeds many. */
final class Violations {
  enum Kind {
    NEGATIVE_FIGURE,
    REVISION_ORDER,
    WRITTEN_COUNT,
    INCONSISTENT_REVISION,
    STEADY_POOL,
    DIFFERS_FROM_RECOUNT,
    INSTANCE_ENDED
  }

  private static final int KEPT = 5;

  private final Map<Kind, List<String>> byKind = new EnumMap<>(Kind.class);

  synchronized void add(Kind kind, String what) {
    List<String> kept = byKind.computeIfAbsent(kind, absent -> new ArrayList<>());
    if (kept.size() < KEPT) {
      kept.add(what);
      System.out.println(kind + ": " + what);
    }
  }

  synchronized Map<Kind, List<String>> byKind() {
    return new EnumMap<>(byKind);
  }
}
