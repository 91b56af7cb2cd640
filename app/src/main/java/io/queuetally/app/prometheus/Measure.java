package io.queuetally.app.prometheus;

/** The part of a metric's name that follows its scope, and what it means. */
record Measure(String name, String help) {
  static final Measure SLOTS = new Measure("slots", "Slots by state");
  static final Measure JOBS = new Measure("jobs", "HTCondor jobs by state");
  static final Measure NODES = new Measure("nodes", "Nodes by state");
  static final Measure APPLICATIONS =
      new Measure("applications", "Unfinished applications by state");
  static final Measure PENDING_APPLICATIONS =
      new Measure("pending_applications", "Schedulable and non-schedulable applications together");
  // A gauge, since a late outcome or a move takes an application out of a count again.
  static final Measure FINISHED_APPLICATIONS =
      new Measure("finished_applications", "Finished applications by outcome");
  static final Measure ALLOCATED_CONTAINERS =
      new Measure("allocated_containers", "Allocated containers");
  static final Measure PENDING_CONTAINERS =
      new Measure("pending_containers", "Containers asked for and not yet allocated");
  static final Measure USED_OF_CAPACITY =
      new Measure("used_of_capacity_ratio", "Allocated resources over capacity");
  static final Measure USED_OF_GUARANTEED =
      new Measure("used_of_guaranteed_ratio", "Allocated resources over the guarantee");
  static final Measure USED_OF_MAX =
      new Measure("used_of_max_ratio", "Allocated resources over the maximum");

  static final Resources SLOT = Resources.of("slot", "in slots by state");
  static final Resources CAPACITY = Resources.of("capacity", "on active and draining nodes");
  static final Resources OCCUPIED = Resources.of("occupied", "held outside the scheduler");
  static final Resources ALLOCATED = Resources.of("allocated", "allocated");
  static final Resources RESERVED = Resources.of("reserved", "reserved");
  static final Resources PENDING = Resources.of("pending", "asked for and not yet allocated");
  static final Resources AVAILABLE = Resources.of("available", "free");
  static final Resources OVERCOMMITTED = Resources.of("overcommitted", "held beyond capacity");
  static final Resources GUARANTEED = Resources.of("guaranteed", "guaranteed");
  static final Resources MAX = Resources.of("max", "allowed at most");

  /** A map of resources takes three metrics, since a metric has one unit. */
  record Resources(Measure cpu, Measure memory, Measure other) {
    private static Resources of(String name, String what) {
      return new Resources(
          new Measure(name + "_cpu_cores", "Cores " + what),
          new Measure(name + "_memory_bytes", "Memory " + what),
          new Measure(name + "_resource_units", "Other resources " + what));
    }
  }
}
