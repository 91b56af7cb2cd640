package io.queuetally.topology.track;

import io.queuetally.schemas.EventType;
import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Measure;
import io.queuetally.topology.amounts.Section;
import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.parts.Part;
import io.queuetally.topology.parts.Parts;
import io.queuetally.topology.parts.PartsQuery;
import io.queuetally.topology.rules.ApplicationState;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Finds the things in this task that make up a figure. It scans, so it costs nothing until asked.
 */
final class PartsFinder {
  private final PartsQuery query;
  private final Series asked;
  private final Map<Measure, Integer> signs = new HashMap<>();
  private final Map<Series, Boolean> covered = new HashMap<>();
  private final PriorityQueue<Part> largest = new PriorityQueue<>(Part.ORDER.reversed());
  private long count;
  private BigInteger sum = BigInteger.ZERO;

  PartsFinder(PartsQuery query) {
    this.query = query;
    this.asked = Series.of(query.section(), query.name());
    for (PartsQuery.Term term : query.terms()) {
      Measure.published(term.figure(), query.resource())
          .ifPresent(measure -> signs.merge(measure, term.sign(), Integer::sum));
    }
  }

  Parts search(TrackedCluster cluster) {
    switch (query.section()) {
      case GROUPS -> cluster.listings(EventType.SLOT).forEach(this::listing);
      case SUBMITTERS -> cluster.listings(EventType.SUBMITTER).forEach(this::listing);
      case PARTITIONS -> cluster.listings(EventType.NODE).forEach(this::listing);
      case QUEUES -> cluster.listings(EventType.QUEUE).forEach(this::listing);
      default -> {}
    }
    if (query.section() != Section.GROUPS && query.section() != Section.SUBMITTERS) {
      cluster.families.forEach(this::family);
    }
    return new Parts(largest.stream().sorted(Part.ORDER).toList(), count, sum);
  }

  private void listing(Listing listing) {
    EventType type = listing.type;
    BigInteger amount =
        listing.counts() && covers(listing.series()) ? amount(listing.amounts) : BigInteger.ZERO;
    if (amount.signum() != 0) {
      String name = listing.series().name();
      offer(
          switch (type) {
            case SUBMITTER ->
                new Part(
                    type.label(), listing.series().partition(), null, null, name, null, amount);
            case NODE -> new Part(type.label(), listing.name(), null, null, null, name, amount);
            case QUEUE ->
                new Part(
                    type.label(), name, null, name, null, listing.series().partition(), amount);
            default -> new Part(type.label(), listing.name(), null, null, null, null, amount);
          });
    }
  }

  private void family(Family family) {
    Placement placement = family.placement();
    boolean ofUser = placement.user().equals(asked);
    String queue = placement.queue().name();
    String user = placement.user().name();
    ApplicationState state = family.state();
    if (state != null && (ofUser || covers(placement.queue()))) {
      offer(
          new Part(
              EventType.APPLICATION.label(),
              family.name(),
              null,
              queue,
              user,
              null,
              amount(Contributions.of(state))));
    }
    family.forEachCounting(
        claim -> {
          if (ofUser || covers(placement.in(claim.partition))) {
            offer(
                new Part(
                    claim.type.label(),
                    claim.name(),
                    family.name(),
                    queue,
                    user,
                    claim.partition,
                    amount(claim.amounts)));
          }
        });
  }

  /** Whether what is booked to this series counts in the row that was asked about. */
  private boolean covers(Series booked) {
    return covered.computeIfAbsent(
        booked,
        absent -> {
          String partition =
              booked.section() == Section.PARTITIONS ? booked.name() : booked.partition();

          return (query.partitions().isEmpty() || query.partitions().contains(partition))
              && booked.fullRows().stream()
                  .anyMatch(
                      row -> row.section() == asked.section() && row.name().equals(asked.name()));
        });
  }

  private BigInteger amount(Amounts amounts) {
    BigInteger amount = BigInteger.ZERO;
    for (int index = 0; index < amounts.size(); index++) {
      Integer sign = signs.get(amounts.measure(index));
      if (sign != null) {
        amount = amount.add(amounts.value(index).multiply(BigInteger.valueOf(sign)));
      }
    }
    return amount;
  }

  private void offer(Part part) {
    if (part.amount().signum() == 0) {
      return;
    }
    count++;
    sum = sum.add(part.amount());
    if (query.after() == null || Part.ORDER.compare(part, query.after()) > 0) {
      largest.add(part);
      if (largest.size() > query.limit()) {
        largest.remove();
      }
    }
  }
}
