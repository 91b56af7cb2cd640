package io.queuetally.topology;

import static java.util.Objects.requireNonNull;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventName;
import io.queuetally.schemas.ResultKeys;
import io.queuetally.schemas.ResultTopic;
import io.queuetally.schemas.results.ApplicationRecord;
import io.queuetally.schemas.results.Rejection;
import io.queuetally.schemas.results.SlotStep;
import io.queuetally.topology.batches.Envelope;
import io.queuetally.topology.control.Request;
import io.queuetally.topology.explain.PartsQuery;
import io.queuetally.topology.figures.HeapBudget;
import io.queuetally.topology.history.TimedKeys;
import io.queuetally.topology.rules.EventRules;
import io.queuetally.topology.rules.Fault;
import io.queuetally.topology.things.Tracker;
import java.time.Instant;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Drives a task's {@link Tracker}, and sends its batches on about ten times a second. */
final class TrackProcessor
    implements Processor<byte[], TrackInput, byte[], Tracked>, Tracker.Output {
  static final String STORE = "track-state";
  static final String ENDED_STORE = "ended-applications";
  static final String HOOK = "track-before-commit";

  private final TallySettings settings;
  private final RetryingSerde serde;
  private final HeapBudget budget;

  private final CatchUp catchUp = new CatchUp();
  private ProcessorContext<byte[], Tracked> context;
  private Sender sender;
  private Tracker tracker;
  private BeforeCommit beforeCommit;

  TrackProcessor(TallySettings settings, RetryingSerde serde, HeapBudget budget) {
    this.budget = budget;
    this.settings = settings;
    this.serde = serde;
  }

  @Override
  public void init(ProcessorContext<byte[], Tracked> context) {
    this.context = context;
    sender = new Sender(context, settings, serde);
    tracker =
        new Tracker(
            context.taskId().partition(),
            settings.stages(),
            budget,
            new StoredSegments(context.getStateStore(STORE)),
            new RocksStore(context.getStateStore(ENDED_STORE)),
            this);
    beforeCommit = new BeforeCommit(context.getStateStore(HOOK), tracker::save);
    sender.everyTick(this::tick);
  }

  @Override
  public void process(Record<byte[], TrackInput> record) {
    TrackInput input = record.value();
    long now = context.currentSystemTimeMs();
    sender.working(now);
    if (input instanceof TrackInput.Accepted accepted) {
      apply(accepted.event(), accepted.arrival(), now);
    } else if (input instanceof TrackInput.Rerouted rerouted) {
      Arrival arrival = rerouted.arrival();
      apply(
          Event.from(serde.decode(arrival.topic(), requireNonNull(arrival.value()))).orElseThrow(),
          arrival,
          now);
    } else if (input instanceof TrackInput.Rejected rejected) {
      reject(rejected.cluster(), rejected.name(), rejected.fault(), rejected.arrival(), now);
    } else if (input instanceof TrackInput.Drained drained) {
      tracker.drained(drained.task(), drained.barrier(), now);
      sender.commitIfSent();
    } else if (input instanceof TrackInput.Progress progress) {
      tracker.progressed(progress.task(), progress.input(), progress.arrival());
    } else if (input instanceof TrackInput.Asked asked) {
      answer(asked.request());
    }
    beforeCommit.arm();
  }

  private void apply(Event event, Arrival arrival, long now) {
    catchUp.saw(arrival.time(), now);
    Fault fault = tracker.apply(event, arrival.time());
    fault = fault != null ? fault : EventRules.toleratedFault(event);
    if (fault != null) {
      reject(event.cluster(), EventName.of(event), fault, arrival, now);
    }
  }

  private void reject(String cluster, EventName name, Fault fault, Arrival arrival, long now) {
    if (tracker.isNewRejection(cluster, arrival.time())) {
      tracker.countRejection(cluster);
      report(arrival.rejection(cluster, name, settings.epoch(), fault, now));
    }
  }

  private void report(Rejection rejection) {
    sender.result(
        ResultTopic.REJECTED,
        ResultKeys.encode(rejection.getCluster()),
        rejection.getCluster(),
        rejection);
  }

  private void answer(Request request) {
    PartsQuery query = request.query();
    if (query != null) {
      sender.reply(request.id(), tracker.parts(query));
      CommitPace.ofThisThread().commitQuestion(context);
    } else {
      tracker.await(request.id(), request.clusterToDrop(), request.cutBefore());
      sender.commitIfSent();
    }
  }

  @Override
  public void send(int partition, Envelope envelope) {
    Tracked message = new Tracked.ToRollUp(Partitions.only(partition), envelope);
    context.forward(new Record<>(Sender.NO_KEY, message, context.currentSystemTimeMs()));
    sender.noteSent();
  }

  @Override
  public void slotStep(SlotStep step) {
    byte[] key =
        TimedKeys.of(
            ResultKeys.encode(step.getCluster(), step.getName()), step.getStart().toEpochMilli());
    sender.result(ResultTopic.SLOT_HISTORY, key, step.getCluster(), step);
  }

  @Override
  public void applicationRecord(String cluster, String id, @Nullable ApplicationRecord record) {
    byte[] key = ResultKeys.encode(cluster, id);
    if (record == null) {
      sender.deletion(ResultTopic.APPLICATIONS, key, cluster, 0);
    } else {
      sender.result(ResultTopic.APPLICATIONS, key, cluster, record);
    }
  }

  @Override
  public void dropped(String cluster, Fault fault, String origin) {
    Instant now = Instant.ofEpochMilli(context.currentSystemTimeMs());
    report(
        new Rejection(
            cluster,
            settings.epoch(),
            fault.code().label(),
            fault.reason(),
            origin,
            null,
            null,
            null,
            now,
            null,
            "",
            ""));
  }

  @Override
  public void close() {
    beforeCommit.close();
    tracker.close();
  }

  private void tick(long now) {
    if (tracker.retireFinished()) {
      beforeCommit.arm();
    }
    if (catchUp.sends(now)) {
      if (!catchUp.isFarBehind(now)) {
        tracker.forget(now);
        tracker.report(now);
      }
      tracker.flush();
      if (catchUp.commits(now)) {
        tracker.save();
        sender.commitIfSent();
      } else {
        beforeCommit.arm();
      }
    }
  }
}
