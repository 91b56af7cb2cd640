package io.queuetally.app.stats;

import io.queuetally.topology.rules.SlotState;
import java.util.List;

/** One name in one step, stamped like the view collector's rows with its end, in epoch seconds. */
sealed interface Row {
  long time();

  String name();

  /** The mean number of slots in each state, in the order of {@link SlotState}. */
  record Group(long time, String name, List<Double> slots) implements Row {}

  record Jobs(long time, String name, double running, double idle) implements Row {}

  record Slot(long time, String name, double keyboardIdle, double loadAvg, SlotState state)
      implements Row {}
}
