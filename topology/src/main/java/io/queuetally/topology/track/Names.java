package io.queuetally.topology.track;

import io.queuetally.schemas.RejectionCode;
import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.rules.Fault;
import io.queuetally.topology.rules.Limits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The series and resource names that a cluster uses in this task, and their caps. */
final class Names {
  private final Limits limits;
  private final Map<Series, Account> series = new HashMap<>();
  private final Set<String> resources = new HashSet<>();
  private final @Nullable Amounts[] recent = new Amounts[1024];

  Names(Limits limits) {
    this.limits = limits;
  }

  /** The account of this series, which from now on counts towards the cap. */
  Account keep(Series wanted) {
    Account account = series.computeIfAbsent(wanted, Account::new);
    account.kept = true;
    return account;
  }

  /**
   * An equal instance that other things use too, where there is one. Most things come in a few
   * sizes.
   */
  Amounts keep(Amounts amounts) {
    int place = amounts.fingerprint() & (recent.length - 1);
    Amounts seen = recent[place];
    if (seen != null && seen.sameAs(amounts)) {
      return seen;
    }
    for (int index = 0; index < amounts.size(); index++) {
      String resource = amounts.measure(index).unusualResource();
      if (resource != null) {
        resources.add(resource);
      }
    }
    recent[place] = amounts;
    return amounts;
  }

  /** Why these amounts cannot be booked to this series, or null. */
  @Nullable Fault refusal(Series wanted, Amounts amounts) {
    if (amounts.isEmpty()) {
      return null;
    }
    if (series.size() >= limits.rows() && !series.containsKey(wanted)) {
      return new Fault(
          RejectionCode.OVER_LIMIT, "the cluster already has " + limits.rows() + " rows");
    }
    Set<String> added = null;
    for (int index = 0; index < amounts.size(); index++) {
      String resource = amounts.measure(index).unusualResource();
      if (resource != null && !resources.contains(resource)) {
        added = added == null ? new HashSet<>() : added;
        added.add(resource);
      }
    }
    return added == null || resources.size() + added.size() <= limits.resourceNames()
        ? null
        : new Fault(
            RejectionCode.OVER_LIMIT,
            "the cluster would have more than " + limits.resourceNames() + " resource names");
  }

  /** Starts a recount: whatever is still in use must be kept again. */
  void clear() {
    series.values().forEach(account -> account.kept = false);
    series.clear();
    resources.clear();
    Arrays.fill(recent, null);
  }
}
