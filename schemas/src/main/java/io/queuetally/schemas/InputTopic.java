package io.queuetally.schemas;

import io.queuetally.schemas.events.AdEvent;
import io.queuetally.schemas.events.AllocationEvent;
import io.queuetally.schemas.events.InventoryEvent;
import java.util.Locale;
import org.apache.avro.Schema;

/** The three topics that take events. */
public enum InputTopic {
  ADS,
  INVENTORY,
  ALLOCATIONS;

  /** The name without its prefix. */
  public String baseName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The schema of the topic's envelope. */
  public Schema schema() {
    return switch (this) {
      case ADS -> AdEvent.getClassSchema();
      case INVENTORY -> InventoryEvent.getClassSchema();
      case ALLOCATIONS -> AllocationEvent.getClassSchema();
    };
  }
}
