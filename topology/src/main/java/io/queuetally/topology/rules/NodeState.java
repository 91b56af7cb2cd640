package io.queuetally.topology.rules;

import org.jspecify.annotations.Nullable;

/** The states of a node. */
public enum NodeState {
  ACTIVE,
  DRAINING,
  UNHEALTHY,
  LOST,
  DECOMMISSIONED;

  private static final StateNames<NodeState> NAMES = new StateNames<>(values(), NodeState::name);

  public boolean addsCapacity() {
    return this == ACTIVE || this == DRAINING;
  }

  public static @Nullable NodeState named(String name) {
    return NAMES.find(name);
  }
}
