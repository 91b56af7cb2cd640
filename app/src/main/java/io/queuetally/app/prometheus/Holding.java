package io.queuetally.app.prometheus;

import io.queuetally.schemas.results.ApplicationCounts;
import io.queuetally.schemas.results.PartitionRow;
import io.queuetally.schemas.results.QueueRow;
import io.queuetally.schemas.results.UserRow;
import java.util.List;
import java.util.Map;

/** What a partition, queue or user holds and asks for. */
record Holding(
    Map<String, Long> allocated,
    Map<String, Long> reserved,
    Map<String, Long> pending,
    long allocatedContainers,
    long pendingContainers) {

  static Holding of(PartitionRow row) {
    return new Holding(
        row.getAllocated(),
        row.getReserved(),
        row.getPending(),
        row.getAllocatedContainers(),
        row.getPendingContainers());
  }

  static Holding of(QueueRow row) {
    return new Holding(
        row.getAllocated(),
        row.getReserved(),
        row.getPending(),
        row.getAllocatedContainers(),
        row.getPendingContainers());
  }

  static Holding of(UserRow row) {
    return new Holding(
        row.getAllocated(),
        row.getReserved(),
        row.getPending(),
        row.getAllocatedContainers(),
        row.getPendingContainers());
  }

  void addTo(Gauges.Row row, List<String> otherResources) {
    row.amounts(Measure.ALLOCATED, allocated, otherResources);
    row.amounts(Measure.RESERVED, reserved, otherResources);
    row.amounts(Measure.PENDING, pending, otherResources);
    row.set(Measure.ALLOCATED_CONTAINERS, allocatedContainers);
    row.set(Measure.PENDING_CONTAINERS, pendingContainers);
  }

  static void addApplications(Gauges.Row row, ApplicationCounts counts) {
    row.set(Measure.PENDING_APPLICATIONS, counts.getPending());
    row.with("state", "non_schedulable").set(Measure.APPLICATIONS, counts.getNonSchedulable());
    row.with("state", "schedulable").set(Measure.APPLICATIONS, counts.getSchedulable());
    row.with("state", "starting").set(Measure.APPLICATIONS, counts.getStarting());
    row.with("state", "running").set(Measure.APPLICATIONS, counts.getRunning());
    row.with("outcome", "completed").set(Measure.FINISHED_APPLICATIONS, counts.getCompleted());
    row.with("outcome", "failed").set(Measure.FINISHED_APPLICATIONS, counts.getFailed());
    row.with("outcome", "killed").set(Measure.FINISHED_APPLICATIONS, counts.getKilled());
    row.with("outcome", "removed").set(Measure.FINISHED_APPLICATIONS, counts.getRemoved());
  }
}
