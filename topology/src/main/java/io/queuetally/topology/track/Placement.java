package io.queuetally.topology.track;

import io.queuetally.schemas.QueuePaths;
import io.queuetally.topology.amounts.Amounts;
import io.queuetally.topology.amounts.Figure;
import io.queuetally.topology.amounts.Measure;
import io.queuetally.topology.amounts.Section;
import io.queuetally.topology.amounts.Series;
import io.queuetally.topology.rules.EventRules;

/** Where an application and all that it has are booked: under its queue, and under its user. */
record Placement(Series queue, Series user) {
  static final Placement UNKNOWN = of(QueuePaths.UNKNOWN, "(unknown)");

  static Placement of(String queue, String user) {
    return new Placement(Series.queue(queue, EventRules.ALL), Series.of(Section.USERS, user));
  }

  /** The queue's series in one partition. */
  Series in(String partition) {
    return Series.queue(queue.name(), partition);
  }

  /** Books to one of the queue's series, and to the user. */
  void book(Ledger ledger, Series ofQueue, Amounts amounts, long from, long until, int sign) {
    ledger.book(ofQueue, amounts, from, until, sign);
    ledger.book(user, amounts, from, until, sign);
  }

  void countStart(Ledger ledger, long time, long waitMillis) {
    Amounts totals =
        new Amounts()
            .add(Measure.count(Figure.STARTED), 1)
            .add(Measure.count(Figure.WAIT_MILLIS), Math.max(0, waitMillis));
    ledger.tally(queue, totals, time);
    ledger.tally(user, totals, time);
  }

  Placement keptIn(Names names) {
    return new Placement(names.keep(queue), names.keep(user));
  }
}
