package io.queuetally.topology.track;

import io.queuetally.schemas.EventType;
import io.queuetally.topology.amounts.Amounts;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One application's asks and allocations, with the sums of those that still count, so that a move
 * or a finish costs the same however many there are.
 */
final class Claims {
  private final Map<String, Claim> asks = new HashMap<>(4);
  private final Map<String, Claim> allocations = new HashMap<>(4);
  private final Map<String, Amounts> openByPartition = new HashMap<>(2);

  /** The latest end among those that a heartbeat has closed. */
  private long latestEnd;

  @Nullable Claim find(EventType type, String id) {
    return of(type).get(id);
  }

  boolean isEmpty() {
    return asks.isEmpty() && allocations.isEmpty();
  }

  void add(Claim claim) {
    of(claim.type).put(claim.key, claim);
  }

  /** Call with -1 before changing a claim, and with 1 after. */
  void sum(Claim claim, int sign) {
    if (claim.counts()) {
      Amounts open = openByPartition.computeIfAbsent(claim.partition, partition -> new Amounts());
      if (open.add(claim.amounts, sign).isEmpty()) {
        openByPartition.remove(claim.partition);
      }
    } else if (!claim.amounts.isEmpty()) {
      latestEnd = Math.max(latestEnd, claim.until);
    }
  }

  Map<String, Amounts> openByPartition() {
    return openByPartition;
  }

  /** Visits the closed claims that lasted beyond this time. Only a late event meets any. */
  void forEachClosedAfter(long time, Consumer<Claim> action) {
    if (latestEnd > time) {
      forEach(
          claim -> {
            if (claim.until != Ledger.OPEN && claim.until > time) {
              action.accept(claim);
            }
          });
    }
  }

  void forEach(Consumer<Claim> action) {
    asks.values().forEach(action);
    allocations.values().forEach(action);
  }

  void removeIf(Predicate<Claim> condition) {
    asks.values().removeIf(condition);
    allocations.values().removeIf(condition);
  }

  private Map<String, Claim> of(EventType type) {
    return type == EventType.ASK ? asks : allocations;
  }
}
