package io.queuetally.topology.amounts;

import java.util.Locale;

/** The kinds of series. New ones go last: their order is stored. */
public enum Section {
  GROUPS,
  SUBMITTERS,
  PARTITIONS,
  QUEUES,
  USERS,
  /** A queue's own limits, on their way to its row. Unlike its use, they do not roll up. */
  LIMITS,
  /** When the cluster's source was silent. In history only. */
  SOURCE,
  /** A submitter on one schedd. In history only. */
  SCHEDDS;

  private final String label = name().toLowerCase(Locale.ROOT);

  public boolean isInHistoryOnly() {
    return this == SOURCE || this == SCHEDDS;
  }

  /** The name in the report and in history. */
  public String label() {
    return label;
  }
}
