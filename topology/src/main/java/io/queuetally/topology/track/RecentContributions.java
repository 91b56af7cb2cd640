package io.queuetally.topology.track;

import io.queuetally.schemas.EventType;
import io.queuetally.schemas.events.Allocation;
import io.queuetally.schemas.events.Ask;
import io.queuetally.schemas.events.Slot;
import io.queuetally.topology.amounts.Amounts;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * The contributions of the busiest events, without working them out again for the same size. It
 * goes by identity, since the decoder shares equal states and resources.
 */
@SuppressWarnings("ReferenceEquality")
final class RecentContributions {
  private static final int PLACES = 1024;
  private static final int MOST_RESOURCES = 12;

  private record Known(
      EventType type,
      @Nullable String state,
      Map<String, Long> resources,
      long containers,
      Amounts amounts) {}

  private final @Nullable Known[] recent = new Known[PLACES];

  Amounts of(Slot slot) {
    return slot.getRemoved()
        ? Thing.NOTHING
        : find(EventType.SLOT, slot.getState(), slot.getResources(), 0, slot);
  }

  Amounts of(Ask ask) {
    return find(EventType.ASK, ask.getLocation(), ask.getSize(), ask.getContainers(), ask);
  }

  Amounts of(Allocation held) {
    return held.getResizeTo() != null
        ? Contributions.of(held)
        : find(
            EventType.ALLOCATION, held.getState(), held.getResources(), held.getContainers(), held);
  }

  private Amounts find(
      EventType type,
      @Nullable String state,
      Map<String, Long> resources,
      long containers,
      SpecificRecord body) {
    int hash = System.identityHashCode(resources) + Objects.hashCode(state) + 31 * (int) containers;
    Known known = recent[hash & (PLACES - 1)];
    if (known == null
        || known.resources != resources
        || known.state != state
        || known.containers != containers
        || known.type != type) {
      known = new Known(type, state, resources, containers, workOut(body));
      recent[hash & (PLACES - 1)] = resources.size() <= MOST_RESOURCES ? known : null;
    }
    return known.amounts;
  }

  private static Amounts workOut(SpecificRecord body) {
    if (body instanceof Slot slot) {
      return Contributions.of(slot);
    }
    return body instanceof Ask ask ? Contributions.of(ask) : Contributions.of((Allocation) body);
  }
}
