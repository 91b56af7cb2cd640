package io.queuetally.topology.streams;

import io.queuetally.schemas.Event;
import io.queuetally.topology.barriers.Barrier;
import io.queuetally.topology.control.Request;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Out;
import io.queuetally.topology.rules.Fault;

/**
 * What the tracking processor is given, straight from validation or by way of the reroute topic.
 */
sealed interface Work {
  int EVENT = 0;
  int DRAINED = 1;
  int ASKED = 2;

  /** A valid event, in its thing's own task. */
  record Accepted(Event event, Arrival arrival) implements Work {}

  record Rejected(String cluster, Fault fault, Arrival arrival) implements Work {}

  /** A valid event that came in on another task's partition. */
  record Rerouted(Arrival arrival) implements Work {
    byte[] toBytes() {
      Out out = new Out().number(EVENT);
      arrival.write(out);
      return out.toBytes();
    }
  }

  /** A task has rerouted everything that came before the barrier. */
  record Drained(int task, Barrier barrier) implements Work {
    byte[] toBytes() {
      Out out = new Out().number(DRAINED).number(task);
      barrier.write(out);
      return out.toBytes();
    }
  }

  record Asked(Request request) implements Work {
    byte[] toBytes() {
      return new Out().number(ASKED).bytes(request.toBytes()).toBytes();
    }
  }

  static Work read(byte[] bytes) {
    In in = new In(bytes);
    int kind = in.small();
    return switch (kind) {
      case EVENT -> new Rerouted(Arrival.read(in));
      case DRAINED -> new Drained(in.small(), Barrier.read(in));
      case ASKED -> new Asked(Request.read(in.bytes()));
      default ->
          throw new IllegalStateException("rerouted kind " + kind + " is from a newer Queuetally");
    };
  }
}
