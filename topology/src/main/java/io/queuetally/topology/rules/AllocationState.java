package io.queuetally.topology.rules;

import org.jspecify.annotations.Nullable;

/** The states of an allocation. */
public enum AllocationState {
  ALLOCATED,
  RESERVED,
  RELEASED;

  private static final StateNames<AllocationState> NAMES =
      new StateNames<>(values(), AllocationState::name);

  public static @Nullable AllocationState named(String name) {
    return NAMES.find(name);
  }
}
