package io.queuetally.topology.rules;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The states of an HTCondor slot, in the order of {@code condor_stats}' columns. */
public enum SlotState {
  UNCLAIMED,
  MATCHED,
  CLAIMED,
  PREEMPTING,
  OWNER,
  SHUTDOWN,
  DELETE,
  BACKFILL,
  DRAINED;

  private static final StateNames<SlotState> NAMES = new StateNames<>(values(), SlotState::label);

  /** HTCondor's spelling, such as {@code Unclaimed}. */
  public String label() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }

  public static @Nullable SlotState named(@Nullable String name) {
    return NAMES.find(name);
  }
}
