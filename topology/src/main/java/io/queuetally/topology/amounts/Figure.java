package io.queuetally.topology.amounts;

import io.queuetally.topology.rules.ApplicationState;
import io.queuetally.topology.rules.NodeState;
import io.queuetally.topology.rules.SlotState;
import org.jspecify.annotations.Nullable;

/**
 * What is summed. A figure has a count, amounts by resource, or both. New ones go last: their order
 * is stored.
 */
public enum Figure {
  UNCLAIMED_SLOTS("slots.Unclaimed", "resources.Unclaimed"),
  MATCHED_SLOTS("slots.Matched", "resources.Matched"),
  CLAIMED_SLOTS("slots.Claimed", "resources.Claimed"),
  PREEMPTING_SLOTS("slots.Preempting", "resources.Preempting"),
  OWNER_SLOTS("slots.Owner", "resources.Owner"),
  SHUTDOWN_SLOTS("slots.Shutdown", "resources.Shutdown"),
  DELETE_SLOTS("slots.Delete", "resources.Delete"),
  BACKFILL_SLOTS("slots.Backfill", "resources.Backfill"),
  DRAINED_SLOTS("slots.Drained", "resources.Drained"),
  RUNNING_JOBS("running", null),
  IDLE_JOBS("idle", null),
  HELD_JOBS("held", null),
  SUBMITTER_ADS("ads", null),
  NON_SCHEDULABLE_APPLICATIONS("applications.nonSchedulable", null),
  SCHEDULABLE_APPLICATIONS("applications.schedulable", null),
  STARTING_APPLICATIONS("applications.starting", null),
  RUNNING_APPLICATIONS("applications.running", null),
  COMPLETED_APPLICATIONS("applications.completed", null),
  FAILED_APPLICATIONS("applications.failed", null),
  KILLED_APPLICATIONS("applications.killed", null),
  REMOVED_APPLICATIONS("applications.removed", null),
  ACTIVE_NODES("nodes.ACTIVE", null),
  DRAINING_NODES("nodes.DRAINING", null),
  UNHEALTHY_NODES("nodes.UNHEALTHY", null),
  LOST_NODES("nodes.LOST", null),
  DECOMMISSIONED_NODES("nodes.DECOMMISSIONED", null),
  ALLOCATED("allocatedContainers", "allocated"),
  PENDING("pendingContainers", "pending"),
  RESERVED(null, "reserved"),
  CAPACITY(null, "capacity"),
  OCCUPIED(null, "occupied"),
  GUARANTEED(null, "guaranteed"),
  MAX(null, "max"),
  /** 1 for each resource that a guarantee names: a limit of 0 is not the same as none. */
  NAMED_IN_GUARANTEED(null, null),
  NAMED_IN_MAX(null, null),
  /** Keeps the row of a queue that exists but has nothing. */
  DECLARED(null, null),
  /** This and the next are totals of a history step, not levels. */
  STARTED(null, null),
  WAIT_MILLIS(null, null),
  SILENT("silent", null);

  private final @Nullable String countName;
  private final @Nullable String resourcesName;

  Figure(@Nullable String countName, @Nullable String resourcesName) {
    this.countName = countName;
    this.resourcesName = resourcesName;
  }

  /** The place in a published row of its count or of its resources; null if it has none. */
  public @Nullable String publicName(boolean ofResources) {
    return ofResources ? resourcesName : countName;
  }

  public boolean countsFinishedApplications() {
    return compareTo(COMPLETED_APPLICATIONS) >= 0 && compareTo(REMOVED_APPLICATIONS) <= 0;
  }

  public static Figure of(SlotState state) {
    return switch (state) {
      case UNCLAIMED -> UNCLAIMED_SLOTS;
      case MATCHED -> MATCHED_SLOTS;
      case CLAIMED -> CLAIMED_SLOTS;
      case PREEMPTING -> PREEMPTING_SLOTS;
      case OWNER -> OWNER_SLOTS;
      case SHUTDOWN -> SHUTDOWN_SLOTS;
      case DELETE -> DELETE_SLOTS;
      case BACKFILL -> BACKFILL_SLOTS;
      case DRAINED -> DRAINED_SLOTS;
    };
  }

  public static Figure of(ApplicationState state) {
    return switch (state) {
      case NON_SCHEDULABLE -> NON_SCHEDULABLE_APPLICATIONS;
      case SCHEDULABLE -> SCHEDULABLE_APPLICATIONS;
      case STARTING -> STARTING_APPLICATIONS;
      case RUNNING -> RUNNING_APPLICATIONS;
      case COMPLETED -> COMPLETED_APPLICATIONS;
      case FAILED -> FAILED_APPLICATIONS;
      case KILLED -> KILLED_APPLICATIONS;
      case REMOVED -> REMOVED_APPLICATIONS;
    };
  }

  public static Figure of(NodeState state) {
    return switch (state) {
      case ACTIVE -> ACTIVE_NODES;
      case DRAINING -> DRAINING_NODES;
      case UNHEALTHY -> UNHEALTHY_NODES;
      case LOST -> LOST_NODES;
      case DECOMMISSIONED -> DECOMMISSIONED_NODES;
    };
  }
}
