package io.queuetally.benchmarks.comparison.dsl;

import io.queuetally.schemas.events.Allocation;
import io.queuetally.schemas.events.AllocationEvent;
import io.queuetally.schemas.events.Application;
import io.queuetally.schemas.events.Ask;
import io.queuetally.topology.journal.In;
import io.queuetally.topology.journal.Out;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.streams.KeyValue;

/** An application with its open asks and its containers. */
final class Job {
  static final Serde<Job> SERDE = Binary.serde(Job::write, Job::read);

  private static final Set<String> OUTCOMES = Set.of("COMPLETED", "FAILED", "KILLED", "REMOVED");

  private record Holding(String partition, Usage usage) {}

  private String queueRow = "";
  private boolean finished;
  private Totals totals = Totals.NONE;
  private final Map<String, Holding> holdings = new HashMap<>();

  Job apply(AllocationEvent event) {
    Application application = event.getApplication();
    Ask ask = event.getAsk();
    Allocation held = event.getAllocation();
    if (application != null) {
      queueRow = event.getCluster() + " > queues > " + application.getQueue();
      finished |= OUTCOMES.contains(application.getState());
    } else if (ask != null) {
      hold(ask.getLocation() + " " + ask.getId(), new Holding(ask.getPartition(), Usage.of(ask)));
    } else {
      hold(held.getId(), new Holding(held.getPartition(), Usage.of(held)));
    }
    if (finished) {
      holdings.clear();
      totals = Totals.NONE;
    }
    return this;
  }

  private void hold(String id, Holding now) {
    Holding before = now.usage().isNone() ? holdings.remove(id) : holdings.put(id, now);
    if (before != null) {
      totals = totals.plus(before.partition(), before.usage(), -1);
    }
    totals = totals.plus(now.partition(), now.usage(), 1);
  }

  KeyValue<String, Totals> byQueue() {
    return KeyValue.pair(queueRow, totals);
  }

  private void write(Out out) {
    totals.write(out.text(queueRow).flag(finished));
    out.number(holdings.size());
    holdings.forEach((id, one) -> one.usage().write(out.text(id).text(one.partition())));
  }

  private static Job read(In in) {
    Job job = new Job();
    job.queueRow = in.text();
    job.finished = in.flag();
    job.totals = Totals.read(in);
    for (int left = in.count(); left > 0; left--) {
      job.holdings.put(in.text(), new Holding(in.text(), Usage.read(in)));
    }
    return job;
  }
}
