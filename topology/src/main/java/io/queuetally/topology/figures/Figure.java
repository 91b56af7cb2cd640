package io.queuetally.topology.figures;

import static io.queuetally.topology.figures.Field.HOLDERS;
import static io.queuetally.topology.figures.Field.OWNERS;
import static io.queuetally.topology.figures.Field.count;
import static io.queuetally.topology.figures.Field.inHistory;
import static io.queuetally.topology.figures.Field.jobs;
import static io.queuetally.topology.figures.Field.limit;
import static io.queuetally.topology.figures.Field.ratio;
import static io.queuetally.topology.figures.Field.resources;
import static java.util.Objects.requireNonNull;

import io.queuetally.topology.rules.ApplicationState;
import io.queuetally.topology.rules.NodeState;
import io.queuetally.topology.rules.SlotState;
import io.queuetally.topology.rules.WaitReason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The catalogue: every figure, with the {@link Field}s under which it is shown. A figure has a
 * count, amounts by resource, or both. New ones go last: their order is stored.
 */
@SuppressWarnings("ImmutableEnumChecker") // Its lists and fields never change.
public enum Figure {
  UNCLAIMED_SLOTS(SlotState.UNCLAIMED),
  MATCHED_SLOTS(SlotState.MATCHED),
  CLAIMED_SLOTS(SlotState.CLAIMED),
  PREEMPTING_SLOTS(SlotState.PREEMPTING),
  OWNER_SLOTS(SlotState.OWNER),
  SHUTDOWN_SLOTS(SlotState.SHUTDOWN),
  DELETE_SLOTS(SlotState.DELETE),
  BACKFILL_SLOTS(SlotState.BACKFILL),
  DRAINED_SLOTS(SlotState.DRAINED),
  RUNNING_JOBS(jobs("running")),
  IDLE_JOBS(jobs("idle")),
  HELD_JOBS(jobs("held")),

  /** Only tells that a submitter was there, for {@code stats}. */
  SUBMITTER_ADS(inHistory("ads")),
  NON_SCHEDULABLE_APPLICATIONS(ApplicationState.NON_SCHEDULABLE),
  SCHEDULABLE_APPLICATIONS(ApplicationState.SCHEDULABLE),
  STARTING_APPLICATIONS(ApplicationState.STARTING),
  RUNNING_APPLICATIONS(ApplicationState.RUNNING),
  COMPLETED_APPLICATIONS(ApplicationState.COMPLETED),
  FAILED_APPLICATIONS(ApplicationState.FAILED),
  KILLED_APPLICATIONS(ApplicationState.KILLED),
  REMOVED_APPLICATIONS(ApplicationState.REMOVED),
  ACTIVE_NODES(NodeState.ACTIVE),
  DRAINING_NODES(NodeState.DRAINING),
  UNHEALTHY_NODES(NodeState.UNHEALTHY),
  LOST_NODES(NodeState.LOST),
  DECOMMISSIONED_NODES(NodeState.DECOMMISSIONED),
  ALLOCATED(
      count("allocatedContainers", HOLDERS, "allocated_containers", "Allocated containers"),
      resources("allocated", HOLDERS, "allocated")),
  PENDING(
      count(
          "pendingContainers",
          HOLDERS,
          "pending_containers",
          "Containers asked for and not yet allocated"),
      resources("pending", HOLDERS, "asked for and not yet allocated")),
  RESERVED(resources("reserved", HOLDERS, "reserved")),
  CAPACITY(resources("capacity", List.of(Section.PARTITIONS), "on active and draining nodes")),
  OCCUPIED(resources("occupied", List.of(Section.PARTITIONS), "held outside the scheduler")),
  GUARANTEED(limit("guaranteed", "guaranteed")),
  MAX(limit("max", "allowed at most")),

  /** 1 for each resource that a guarantee names: a limit of 0 is not the same as none. */
  NAMED_IN_GUARANTEED,
  NAMED_IN_MAX,

  /** Keeps the row of a queue that exists but has nothing. */
  DECLARED,

  /** This and the next are totals of a history step, not levels. */
  STARTED,
  WAIT_MILLIS,
  SILENT(inHistory("silent")),

  /** No thing contributes to this or the next five, which are derived from the others. */
  AVAILABLE(resources("available", List.of(Section.PARTITIONS), "free")),
  OVERCOMMITTED(resources("overcommitted", List.of(Section.PARTITIONS), "held beyond capacity")),
  PENDING_APPLICATIONS(
      count(
          "applications.pending",
          OWNERS,
          "pending_applications",
          "Schedulable and non-schedulable applications together")),
  USED_OF_CAPACITY(
      ratio("usedOfCapacity", List.of(Section.PARTITIONS, Section.QUEUES), "capacity")),
  USED_OF_GUARANTEED(ratio("usedOfGuaranteed", List.of(Section.QUEUES), "the guarantee")),
  USED_OF_MAX(ratio("usedOfMax", List.of(Section.QUEUES), "the maximum")),
  SUSPENDED_APPLICATIONS(ApplicationState.SUSPENDED),
  REQUEUED_APPLICATIONS(ApplicationState.REQUEUED),
  WAITING_RESOURCES(WaitReason.RESOURCES),
  WAITING_PRIORITY(WaitReason.PRIORITY),
  WAITING_QUEUE_LIMIT(WaitReason.QUEUE_LIMIT),
  WAITING_USER_LIMIT(WaitReason.USER_LIMIT),
  WAITING_DEPENDENCY(WaitReason.DEPENDENCY),
  WAITING_HELD(WaitReason.HELD),
  WAITING_DEFERRED(WaitReason.DEFERRED),
  WAITING_NO_FIT(WaitReason.NO_FIT),
  WAITING_OTHER(WaitReason.OTHER),
  /** Derived: the pending applications that no other reason counts. */
  WAITING_UNKNOWN(WaitReason.UNKNOWN),
  SHARED_NODES(
      count(
          "sharedNodes",
          List.of(Section.PARTITIONS),
          "shared_nodes",
          "Nodes that are in several partitions")),
  /** What nodes that say how much is free have given out, by that account. */
  GIVEN_OUT(Field.resourcesInHistory("givenOut")),
  /**
   * What they say is free beyond their capacity less what is occupied, so that neither is negative.
   */
  EXTRA_FREE(Field.resourcesInHistory("extraFree")),
  /**
   * This and the next are the sums of the partitions' figures, as free capacity keeps them for *.
   */
  AVAILABLE_IN_PARTITIONS,
  OVERCOMMITTED_IN_PARTITIONS;

  private static final Map<Enum<?>, Figure> BY_STATE = new HashMap<>();
  private static final Map<String, Figure> BY_FIELD = new HashMap<>();
  private static final Map<String, Field> BY_PATH = new HashMap<>();
  private static final Map<Figure, Map<Figure, Integer>> TERMS = new EnumMap<>(Figure.class);
  private static final Map<Section, List<Field>> BY_SECTION = new EnumMap<>(Section.class);

  static {
    for (Figure figure : values()) {
      if (figure.state != null) {
        BY_STATE.put(figure.state, figure);
      }
      for (Field field : figure.fields) {
        BY_FIELD.put(field.path(), figure);
        BY_PATH.put(field.path(), field);
        field
            .sections()
            .forEach(
                section ->
                    BY_SECTION.computeIfAbsent(section, first -> new ArrayList<>()).add(field));
      }
    }
    for (Figure figure : values()) {
      TERMS.put(figure, Collections.unmodifiableMap(figure.declaredTerms()));
    }
  }

  private final @Nullable Enum<?> state;
  private final List<Field> fields;

  Figure(Field... fields) {
    this(null, List.of(fields));
  }

  Figure(SlotState state) {
    this(state, List.of(Field.slots(state)));
  }

  Figure(ApplicationState state) {
    this(state, List.of(Field.applications(state)));
  }

  Figure(WaitReason reason) {
    this(reason, List.of(Field.waiting(reason)));
  }

  Figure(NodeState state) {
    this(state, List.of(Field.nodes(state)));
  }

  Figure(@Nullable Enum<?> state, List<Field> fields) {
    this.state = state;
    this.fields = fields;
  }

  /** The figure that counts the slots, applications or nodes in a state, or with a reason. */
  public static Figure of(Enum<?> state) {
    return requireNonNull(BY_STATE.get(state));
  }

  public static Figure of(Field field) {
    return requireNonNull(BY_FIELD.get(field.path()));
  }

  /** The field at this place in a row, if there is one. */
  public static Optional<Field> fieldAt(String path) {
    return Optional.ofNullable(BY_PATH.get(path));
  }

  /** The fields of one kind of row. */
  public static List<Field> fieldsOf(Section section) {
    return Collections.unmodifiableList(BY_SECTION.getOrDefault(section, List.of()));
  }

  /** The field of its count or of its resources; null if that is not shown. */
  public @Nullable Field field(boolean ofResources) {
    for (Field field : fields) {
      if ((field.shape() != Field.Shape.COUNT) == ofResources) {
        return field;
      }
    }
    return null;
  }

  public boolean countsFinishedApplications() {
    return state instanceof ApplicationState application && application.finished();
  }

  /** The figures that things contribute to and that add up to this one, each with its sign. */
  public Map<Figure, Integer> terms() {
    return requireNonNull(TERMS.get(this));
  }

  private Map<Figure, Integer> declaredTerms() {
    return switch (this) {
      case PENDING_APPLICATIONS ->
          Map.of(NON_SCHEDULABLE_APPLICATIONS, 1, SCHEDULABLE_APPLICATIONS, 1);
      case AVAILABLE -> Map.of(CAPACITY, 1, ALLOCATED, -1, RESERVED, -1, OCCUPIED, -1);
      case OVERCOMMITTED -> Map.of(CAPACITY, -1, ALLOCATED, 1, RESERVED, 1, OCCUPIED, 1);

      case WAITING_UNKNOWN -> {
        Map<Figure, Integer> terms = new EnumMap<>(PENDING_APPLICATIONS.declaredTerms());
        EnumSet.complementOf(EnumSet.of(WaitReason.UNKNOWN))
            .forEach(reason -> terms.put(of(reason), -1));
        yield terms;
      }
      default -> Map.of(this, 1);
    };
  }

  /**
   * Its terms in a partition that has a shared node. Other partitions' allocations use that node
   * too, so only the nodes can say what is left.
   */
  public Map<Figure, Integer> termsWithSharedNodes() {
    return switch (this) {
      case AVAILABLE -> Map.of(CAPACITY, 1, OCCUPIED, -1, GIVEN_OUT, -1, EXTRA_FREE, 1);
      case OVERCOMMITTED -> Map.of(CAPACITY, -1, OCCUPIED, 1, GIVEN_OUT, 1, EXTRA_FREE, -1);
      default -> terms();
    };
  }

  /** Whether its terms are added up in each partition, and count only where they are above zero. */
  public boolean stopsAtZero() {
    return this == AVAILABLE || this == OVERCOMMITTED;
  }
}
