package io.queuetally.benchmarks.comparison.workload;

import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.events.Submitter;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Slots and submitters that advertise at HTCondor's default interval. */
final class Pool {
  static final Duration AD_INTERVAL = Duration.ofMinutes(5);

  private static final int SLOTS = 200_000;
  private static final int SLOTS_OF_A_MACHINE = 32;
  private static final int SUBMITTERS = 2000;
  private static final int SCHEDDS = 20;
  private static final List<String> ARCHES = List.of("X86_64", "aarch64", "ppc64le");
  private static final List<String> SYSTEMS = List.of("LINUX", "WINDOWS", "macOS");
  private static final List<String> STATES =
      List.of("Claimed", "Unclaimed", "Owner", "Matched", "Preempting", "Drained", "Backfill");

  private final Site site;
  private final Agenda agenda;
  private final Dice dice;

  Pool(Site site, Agenda agenda, Dice dice) {
    this.site = site;
    this.agenda = agenda;
    this.dice = dice;
  }

  void start() {
    long interval = site.millis(AD_INTERVAL);
    for (int slot = 0; slot < site.many(SLOTS); slot++) {
      agenda.every(dice.upTo(interval), interval, new Advertiser(slot)::advertise);
    }
    for (int submitter = 0; submitter < SUBMITTERS; submitter++) {
      String name = "user" + submitter + "@example.org";
      String schedd = "submit" + submitter % SCHEDDS + ".example.org";
      agenda.every(
          dice.upTo(AD_INTERVAL.toMillis()), AD_INTERVAL.toMillis(), () -> submit(name, schedd));
    }
  }

  private void submit(String name, String schedd) {
    long running = dice.below(150);
    long idle = dice.below(1000);
    long held = dice.below(5);
    long lifetime = 3 * AD_INTERVAL.toSeconds();
    agenda.state(Workload.POOL, new Submitter(name, schedd, running, idle, held, lifetime, false));
  }

  private String drawState() {
    return dice.pick(STATES, 70, 20, 4, 2, 2, 1, 1);
  }

  private final class Advertiser {
    private final String name;
    private final String arch = dice.pick(ARCHES, 85, 12, 3);
    private final String system = dice.pick(SYSTEMS, 92, 6, 2);
    private Map<String, Long> resources = Shapes.draw(dice);
    private String state = drawState();
    private long keyboardIdle = dice.below(1_000_000);

    Advertiser(int number) {
      name =
          "slot1_%d@worker%05d.example.org"
              .formatted(number % SLOTS_OF_A_MACHINE + 1, number / SLOTS_OF_A_MACHINE);
    }

    void advertise() {
      if (dice.chance(0.2)) {
        state = drawState();
        resources = Shapes.draw(dice);
      }
      long seconds = Math.max(1, site.millis(AD_INTERVAL) / 1000);
      keyboardIdle = state.equals("Owner") ? 0 : keyboardIdle + seconds;
      double load = dice.below(state.equals("Claimed") ? 400 : 10) / 100.0;
      boolean removed = dice.chance(0.01);
      agenda.state(
          Workload.POOL,
          new Slot(name, state, arch, system, load, keyboardIdle, resources, 3 * seconds, removed));
    }
  }
}
