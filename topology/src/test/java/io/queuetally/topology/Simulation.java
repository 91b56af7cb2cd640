package io.queuetally.topology;

import static org.assertj.core.api.Assertions.assertThat;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.Topics;
import io.queuetally.schemas.events.Heartbeat;
import io.queuetally.schemas.results.SlotStep;
import io.queuetally.topology.barriers.Barrier;
import io.queuetally.topology.barriers.Coordinator;
import io.queuetally.topology.barriers.Gate;
import io.queuetally.topology.batches.Batch;
import io.queuetally.topology.batches.Message;
import io.queuetally.topology.history.HistorySettings;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Out;
import io.queuetally.topology.recount.Published;
import io.queuetally.topology.rollup.Results;
import io.queuetally.topology.rollup.RollUp;
import io.queuetally.topology.rules.Fault;
import io.queuetally.topology.rules.Limits;
import io.queuetally.topology.track.Tracker;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;

/**
 * Several tasks of both stages without Kafka, which the test driver cannot give. Their queues are
 * served in a random order, and tasks are restarted at random from what they have logged.
 */
final class Simulation {
  final Published published = new Published();

  private final TallySettings settings;
  private final Random random;
  private final int partitions;
  private final Map<String, Deque<Runnable>> queues = new TreeMap<>();
  private final Map<String, MemorySegments> segments = new TreeMap<>();
  private final List<MemorySteps> steps = new ArrayList<>();
  private final Tracker[] trackers;
  private final RollUp[] rollUps;
  private final Gate[] inputGates;
  private Coordinator coordinator;
  private Runnable onRevision = () -> {};
  private long now = Instant.parse("2040-01-01T00:00:00Z").toEpochMilli();
  private int answers;

  Simulation(int partitions, HistorySettings history, Random random) {
    this(
        new TallySettings(Topics.DEFAULT, partitions, "test", 1, Limits.DEFAULT, history, Map.of()),
        random);
  }

  Simulation(TallySettings settings, Random random) {
    this.settings = settings;
    this.random = random;
    this.partitions = settings.partitions();
    trackers = new Tracker[partitions];
    rollUps = new RollUp[partitions];
    inputGates = new Gate[partitions];
    for (int task = 0; task < partitions; task++) {
      steps.add(new MemorySteps());
      inputGates[task] = new Gate(InputTopic.values().length);
      start(task);
    }
  }

  void onRevision(Runnable check) {
    onRevision = check;
  }

  /** Appends as the publisher does, or to any partition if {@code scattered}. */
  void append(Event event, boolean scattered) {
    if (event.body() instanceof Heartbeat beat && !beat.getComplete().isEmpty() && !scattered) {
      for (InputTopic topic : InputTopic.values()) {
        IntStream.range(0, partitions).forEach(task -> append(topic, task, task, event));
      }
    }
    int home = event.partition(partitions);
    append(event.type().topic(), scattered ? random.nextInt(partitions) : home, home, event);
  }

  /** Appends as a producer with another partitioner does. */
  void append(Event event, int partition) {
    append(event.type().topic(), partition, event.partition(partitions), event);
  }

  private void append(InputTopic topic, int partition, int home, Event event) {
    Runnable apply = () -> assertThat(trackers[home].apply(event, now, now)).isNull();
    queue(topic + " " + partition)
        .add(partition == home ? apply : () -> queue("reroute " + home).add(apply));
  }

  /** Hands the events straight to their tasks, with no flush between them. */
  void applyAtOnce(List<Event> events) {
    events.forEach(
        event -> assertThat(trackers[event.partition(partitions)].apply(event, now, now)).isNull());
  }

  /** Takes this many random steps, during which the named queue stands still. */
  void run(int count, String stalled) {
    for (int step = 0; step < count; step++) {
      int task = random.nextInt(partitions);
      int choice = random.nextInt(100);
      List<Deque<Runnable>> ready =
          queues.entrySet().stream()
              .filter(one -> !one.getKey().equals(stalled) && !one.getValue().isEmpty())
              .map(Map.Entry::getValue)
              .toList();
      if (choice < 80 && !ready.isEmpty()) {
        ready.get(random.nextInt(ready.size())).remove().run();
      } else if (choice < 98) {
        now += 400;
        tick(task);
      } else {
        restart(task);
      }
    }
  }

  void settle() {
    answers = 0;
    String request = UUID.randomUUID().toString();
    coordinator.await(request, null);
    awaitAnswers();
  }

  void drop(String cluster) {
    answers = 0;
    coordinator.await(UUID.randomUUID().toString(), cluster);
    awaitAnswers();
  }

  private void awaitAnswers() {
    for (int step = 0; answers < partitions; step++) {
      assertThat(step).as("steps without an answer").isLessThan(1_000_000);
      run(1, "");
    }
  }

  void pass(Duration duration) {
    now += duration.toMillis();
  }

  /** What each journal holds, after a save. */
  Map<String, MemorySegments> journals() {
    IntStream.range(0, partitions).forEach(this::save);
    return segments;
  }

  long heapCells() {
    return Heap.cellsUnder(trackers, rollUps, coordinator);
  }

  MemorySteps steps(int task) {
    return steps.get(task);
  }

  private void tick(int task) {
    if (random.nextBoolean()) {
      trackers[task].forget(now);
      trackers[task].reportSlots();
      trackers[task].flush();
    } else {
      rollUps[task].publish(now);
    }
    Barrier barrier = coordinator.due(now);
    for (int input = 0;
        barrier != null && input < InputTopic.values().length * partitions;
        input++) {
      int topic = input / partitions;
      int source = input % partitions;
      queue(List.of(InputTopic.values()).get(topic) + " " + source)
          .add(
              () -> {
                if (inputGates[source].arrive(topic, barrier.number())) {
                  IntStream.range(0, partitions)
                      .forEach(
                          to ->
                              queue("reroute " + to)
                                  .add(() -> trackers[to].drained(source, barrier, now)));
                }
              });
    }
  }

  void restart(int task) {
    save(task);
    start(task);
  }

  private void save(int task) {
    trackers[task].save();
    rollUps[task].save();
    coordinator.save();
  }

  /** Starts a task from its stores alone. */
  void start(int task) {
    trackers[task] = new Tracker(task, settings, segments("track " + task), new TrackOutput());
    rollUps[task] =
        new RollUp(
            settings,
            segments("roll-up " + task),
            settings.history().finest() == null ? null : steps.get(task),
            new RollUpOutput());
    coordinator = new Coordinator(segments("coordinator"), partitions);
  }

  private MemorySegments segments(String name) {
    return segments.computeIfAbsent(name, absent -> new MemorySegments());
  }

  private Deque<Runnable> queue(String name) {
    return queues.computeIfAbsent(name, absent -> new ArrayDeque<>());
  }

  private void receive(int task, byte[] bytes) {
    Coordinator own = task == 0 ? coordinator : new Coordinator(new MemorySegments(), partitions);
    rollUps[task].receive(Message.read(new In(bytes)), own, now);
  }

  private final class TrackOutput implements Tracker.Output {
    @Override
    public void send(Message message) {
      Out out = new Out();
      message.write(out);
      IntStream.range(0, partitions)
          .filter(
              task ->
                  !(message instanceof Batch batch)
                      || task == ResultKeys.partitionOf(batch.cluster(), partitions))
          .forEach(task -> queue("batches " + task).add(() -> receive(task, out.toBytes())));
    }

    @Override
    public void slotStep(SlotStep step) {
      published.accept(
          ResultTopic.SLOT_HISTORY,
          ResultKeys.encode(step.getCluster(), step.getName(), step.getStart().toString()),
          step);
    }

    @Override
    public void dropped(String cluster, Fault fault, String origin) {
      throw new AssertionError(origin + " was dropped");
    }
  }

  private final class RollUpOutput implements Results {
    @Override
    public void put(ResultTopic topic, byte[] key, String cluster, SpecificRecord value) {
      published.accept(topic, key, value);
      if (topic == ResultTopic.CLUSTERS) {
        onRevision.run();
      }
    }

    @Override
    public void delete(ResultTopic topic, byte[] key, String cluster, long revision) {
      published.accept(topic, key, null);
    }

    @Override
    public void answer(String request) {
      answers++;
    }
  }
}
