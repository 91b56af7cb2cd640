package io.queuetally.topology;

import io.queuetally.schemas.Event;
import io.queuetally.schemas.EventName;
import io.queuetally.schemas.EventType;
import io.queuetally.schemas.HeaderNames;
import io.queuetally.schemas.InputTopic;
import io.queuetally.schemas.RejectionCode;
import io.queuetally.schemas.serde.SchemaIdHeader;
import io.queuetally.schemas.serde.UnknownSchemaException;
import io.queuetally.topology.barriers.Barrier;
import io.queuetally.topology.barriers.InputAlignment;
import io.queuetally.topology.control.Request;
import io.queuetally.topology.rules.EventRules;
import io.queuetally.topology.rules.Fault;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes and checks each input record, and hands it to the task that tracks its thing. */
final class ValidateProcessor implements Processor<byte[], byte[], byte[], Validated> {
  static final String STORE = "validate-state";

  private static final long PROGRESS_MILLIS = Duration.ofHours(1).toMillis();
  private static final Logger LOG = LoggerFactory.getLogger(ValidateProcessor.class);

  private final TallySettings settings;
  private final RetryingSerde serde;
  private final EventRules rules;
  private final List<String> inputs;
  private final String requests;
  private ProcessorContext<byte[], Validated> context;
  private InputAlignment alignment;
  private int task;

  /** For each input, the arrival time from which its progress is next reported. */
  private final long[] nextProgress = new long[InputTopic.values().length];

  ValidateProcessor(TallySettings settings, RetryingSerde serde) {
    this.settings = settings;
    this.serde = serde;
    this.rules = new EventRules(settings.limits());
    this.inputs = settings.topics().inputs();
    this.requests = settings.topics().requests();
  }

  @Override
  public void init(ProcessorContext<byte[], Validated> context) {
    this.context = context;
    this.task = context.taskId().partition();
    ExactSettings.check(context.appConfigs());
    if (task >= settings.partitions()) {
      throw new IllegalStateException(
          "an input topic has more than the pipeline's " + settings.partitions() + " partitions");
    }
    this.alignment = new InputAlignment(new StoredSegments(context.getStateStore(STORE)));
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    RecordMetadata source = context.recordMetadata().orElseThrow();
    if (source.topic().equals(requests)) {
      request(record);
      return;
    }
    Headers headers = record.headers();
    Arrival arrival =
        new Arrival(
            source.topic(),
            source.partition(),
            source.offset(),
            record.timestamp(),
            header(headers, HeaderNames.ORIGIN),
            SchemaIdHeader.prefixed(headers, record.value()));
    reportProgress(arrival);
    byte[] barrier = header(headers, HeaderNames.BARRIER);
    byte[] code = header(headers, HeaderNames.REJECTED_CODE);
    if (barrier != null && record.value() == null) {
      barrier(barrier, arrival);
    } else if (code != null) {
      reject(
          text(headers, HeaderNames.REJECTED_CLUSTER),
          new EventName(
              text(headers, HeaderNames.REJECTED_TYPE), text(headers, HeaderNames.REJECTED_ID)),
          publishersFault(Arrival.text(code), headers),
          arrival);
    } else {
      event(arrival, headers);
    }
  }

  /**
   * New barriers lie at the end of the input, so a task that is days behind would forget nothing
   * until it had read it all.
   */
  private void reportProgress(Arrival arrival) {
    if (context.currentSystemTimeMs() - arrival.time() < PROGRESS_MILLIS) {
      return;
    }
    int input = inputs.indexOf(arrival.topic());
    if (arrival.time() >= nextProgress[input]) {
      nextProgress[input] = (arrival.time() / PROGRESS_MILLIS + 1) * PROGRESS_MILLIS;
      toEveryTask(
          new TrackInput.Progress(task, List.of(InputTopic.values()).get(input), arrival.time()));
      context.commit();
    }
  }

  private void event(Arrival arrival, Headers headers) {
    Event event = decode(arrival);
    if (event == null) {
      return;
    }
    Fault fault = rules.fault(event, arrival.time());
    if (fault != null) {
      if (headers.lastHeader(HeaderNames.COPY) == null) {
        reject(event.cluster(), EventName.of(event), fault, arrival);
      }
      return;
    }
    int home =
        settings.partitions() == 1 || event.type() == EventType.HEARTBEAT
            ? task
            : event.partition(settings.partitions());
    if (home == task) {
      forward(new TrackInput.Accepted(event, arrival));
    } else {
      forward(new Validated.Reroute(Partitions.only(home), new TrackInput.Rerouted(arrival)));
    }
  }

  /** Rejects the record and returns null if it holds no event. */
  private @Nullable Event decode(Arrival arrival) {
    byte[] value = arrival.value();
    Fault fault;
    if (value == null) {
      fault = new Fault(RejectionCode.UNDECODABLE, "the record has no value");
    } else if (value.length > settings.limits().eventBytes()) {
      fault =
          new Fault(
              RejectionCode.OVER_LIMIT,
              "the value is longer than " + settings.limits().eventBytes() + " bytes");
    } else {
      try {
        Event event =
            Event.from(serde.decodeNew(arrival.topic(), value, arrival.time())).orElse(null);
        if (event != null) {
          return event;
        }
        fault =
            new Fault(
                RejectionCode.UNKNOWN_TYPE,
                "the record is not an envelope with exactly one body of a known type");
      } catch (InterruptException e) {
        throw e;
      } catch (RuntimeException e) {
        fault =
            new Fault(
                e instanceof UnknownSchemaException
                    ? RejectionCode.UNKNOWN_SCHEMA
                    : RejectionCode.UNDECODABLE,
                String.valueOf(e.getMessage()));
      }
    }
    reject("", EventName.UNKNOWN, fault, arrival);
    return null;
  }

  private void barrier(byte[] header, Arrival arrival) {
    Barrier barrier;
    try {
      barrier = BarrierHeader.read(header, settings);
    } catch (RuntimeException e) {
      reject(
          "",
          EventName.UNKNOWN,
          new Fault(
              RejectionCode.UNDECODABLE,
              "the record has no value, and its header is no barrier that this version can read"),
          arrival);
      return;
    }
    if (barrier != null && alignment.arrive(inputs.indexOf(arrival.topic()), barrier.number())) {
      toEveryTask(new TrackInput.Drained(task, barrier));
      // There is one barrier at a time, and somebody may be waiting for it.
      context.commit();
    }
  }

  private void request(Record<byte[], byte[]> record) {
    Request request;
    try {
      request = Request.read(record.value());
    } catch (RuntimeException e) {
      LOG.warn("Skipping a record of {} that is no request", requests);
      return;
    }
    if (context.currentSystemTimeMs() - record.timestamp() - EventRules.ALLOWED_SKEW_MILLIS
        > request.patienceMillis()) {
      return;
    }
    if (request.query() != null) {
      toEveryTask(new TrackInput.Asked(request));
      CommitPace.ofThisThread().commitQuestion(context);
    } else {
      forward(new TrackInput.Asked(request));
    }
  }

  private void toEveryTask(TrackInput.Stored input) {
    forward(new Validated.Reroute(Partitions.EVERY, input));
  }

  private static Fault publishersFault(String label, Headers headers) {
    RejectionCode code =
        Arrays.stream(RejectionCode.values())
            .filter(known -> known.label().equals(label))
            .findFirst()
            .orElse(RejectionCode.UNDECODABLE);
    return new Fault(code, text(headers, HeaderNames.REJECTED_REASON));
  }

  private void reject(String cluster, EventName name, Fault fault, Arrival arrival) {
    forward(
        new TrackInput.Rejected(rules.isClusterName(cluster) ? cluster : "", name, fault, arrival));
  }

  private void forward(Validated value) {
    context.forward(new Record<>(Sender.NO_KEY, value, context.currentSystemTimeMs()));
  }

  private static byte @Nullable [] header(Headers headers, String name) {
    Header header = headers.lastHeader(name);
    return header == null ? null : header.value();
  }

  private static String text(Headers headers, String name) {
    byte[] value = header(headers, name);
    return value == null ? "" : Arrival.text(value);
  }
}
