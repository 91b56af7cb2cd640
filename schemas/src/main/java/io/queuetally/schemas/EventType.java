package io.queuetally.schemas;

import io.queuetally.schemas.events.Allocation;
import io.queuetally.schemas.events.Application;
import io.queuetally.schemas.events.Ask;
import io.queuetally.schemas.events.Heartbeat;
import io.queuetally.schemas.events.Node;
import io.queuetally.schemas.events.Queue;
import io.queuetally.schemas.events.Slot;
import io.queuetally.schemas.events.Submitter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/** The kinds of event. Each has one generated class as its body. */
public enum EventType {
  SLOT(InputTopic.ADS),
  SUBMITTER(InputTopic.ADS),
  NODE(InputTopic.INVENTORY),
  QUEUE(InputTopic.INVENTORY),
  APPLICATION(InputTopic.ALLOCATIONS),
  ASK(InputTopic.ALLOCATIONS),
  ALLOCATION(InputTopic.ALLOCATIONS),
  HEARTBEAT(InputTopic.INVENTORY);

  private final InputTopic topic;
  private final String label = name().toLowerCase(Locale.ROOT);

  EventType(InputTopic topic) {
    this.topic = topic;
  }

  public InputTopic topic() {
    return topic;
  }

  /** The name in files, in a heartbeat's {@code complete} and of the envelope's field. */
  public String label() {
    return label;
  }

  /** The schema of the body. */
  public Schema schema() {
    return topic.schema().getField(label).schema().getTypes().get(1);
  }

  public static Optional<EventType> labelled(String label) {
    return Arrays.stream(values()).filter(type -> type.label.equals(label)).findFirst();
  }

  /** The type whose body this is. */
  public static EventType of(SpecificRecord body) {
    if (body instanceof Slot) {
      return SLOT;
    } else if (body instanceof Allocation) {
      return ALLOCATION;
    } else if (body instanceof Ask) {
      return ASK;
    } else if (body instanceof Application) {
      return APPLICATION;
    } else if (body instanceof Node) {
      return NODE;
    } else if (body instanceof Submitter) {
      return SUBMITTER;
    } else if (body instanceof Queue) {
      return QUEUE;
    } else if (body instanceof Heartbeat) {
      return HEARTBEAT;
    }
    throw new IllegalArgumentException(body.getSchema().getName() + " is not an event's body");
  }
}
