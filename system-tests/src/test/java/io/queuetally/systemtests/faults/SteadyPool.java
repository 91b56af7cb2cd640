package io.queuetally.systemtests.faults;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.events.Heartbeat;
import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.results.GroupRow;
import io.queuetally.schemas.results.HistoryFigure;
import io.queuetally.schemas.results.HistoryStep;
import io.queuetally.schemas.results.SlotStep;
import io.queuetally.topology.history.Resolution;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/**
 * A pool whose slots change state but never miss an ad, so their number is known at every moment.
 * Beside them, in a group of its own, each round brings a visitor that advertises only once.
 */
final class SteadyPool {
  static final String CLUSTER = "steady";
  static final String GROUP = "X86_64/LINUX";
  static final String VISITORS = "INTEL/LINUX";
  static final int SLOTS = 12;
  static final int ROUNDS_PER_LIFETIME = 3;

  /** Midnight, so that the slots fill their first step at every resolution. */
  static final Instant START = Instant.parse("2026-01-05T00:00:00Z");

  private static final List<String> STATES = List.of("Claimed", "Unclaimed", "Owner");
  private static final int ROUNDS_PER_COMPLETE_HEARTBEAT = 25;
  private static final int VISITOR_NAMES = 10;

  private final Random random;
  private final Duration interval;
  private int rounds;

  SteadyPool(long seed, Duration interval) {
    this.random = new Random(seed);
    this.interval = interval;
  }

  /** The time of the latest round. */
  Instant clock() {
    return START.plus(interval.multipliedBy(rounds - 1));
  }

  List<Event> nextRound() {
    rounds++;
    List<SpecificRecord> bodies = new ArrayList<>();
    for (int slot = 0; slot < SLOTS; slot++) {
      bodies.add(ad("slot" + slot, "X86_64"));
    }
    bodies.add(ad("visitor" + rounds % VISITOR_NAMES, "INTEL"));
    bodies.add(
        rounds % ROUNDS_PER_COMPLETE_HEARTBEAT == 0
            ? new Heartbeat(List.of("slot"), clock())
            : new Heartbeat(List.of(), null));
    return bodies.stream().map(body -> new Event(CLUSTER, clock(), body)).toList();
  }

  private Slot ad(String name, String arch) {
    return Slot.newBuilder()
        .setName(name)
        .setArch(arch)
        .setOpSys("LINUX")
        .setState(STATES.get(random.nextInt(STATES.size())))
        .setResources(Map.of("cpu", 1000L))
        .setLifetimeSeconds(interval.toSeconds() * ROUNDS_PER_LIFETIME)
        .build();
  }

  static long slots(GroupRow row) {
    return row.getSlots().values().stream().mapToLong(Long::longValue).sum();
  }

  /** What is wrong, if this record shows the pool without one of its slots, or with one twice. */
  static Optional<String> miscount(SpecificRecord record) {
    boolean whole = true;
    if (record instanceof GroupRow row && row.getGroup().equals(GROUP)) {
      whole = slots(row) == SLOTS;
    } else if (record instanceof HistoryStep step && step.getName().equals(GROUP)) {
      long millis = Resolution.labelled(step.getResolution()).orElseThrow().millis();
      whole =
          sum(step, HistoryFigure::getClosing) == SLOTS
              && sum(step, HistoryFigure::getArea) == SLOTS * millis;
    } else if (record instanceof SlotStep step && step.getName().startsWith("slot")) {
      whole =
          step.getPresentMillis()
              == Duration.between(step.getStart(), step.getStatedAt()).toMillis();
    }
    return whole ? Optional.empty() : Optional.of("advertising slots are miscounted in " + record);
  }

  private static long sum(HistoryStep step, Function<HistoryFigure, BigDecimal> part) {
    return step.getFigures().stream()
        .filter(figure -> figure.getFigure().startsWith("slots."))
        .mapToLong(figure -> part.apply(figure).longValueExact())
        .sum();
  }
}
