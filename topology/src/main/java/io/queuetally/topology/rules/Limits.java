package io.queuetally.topology.rules;

/**
 * The caps past which an event is rejected. The first three count what one Kafka partition's task
 * remembers, so a deployment admits at least that many.
 *
 * @param clusters clusters
 * @param rows groups, submitters, queues in each partition, users and partitions, in one cluster
 * @param resourceNames distinct resource names in one cluster, besides cpu, memory and gpu
 * @param resourcesPerEvent entries in one of an event's resource maps
 * @param nameLength characters in any name, id or queue path
 * @param queueDepth segments in a queue path, {@code root} included
 * @param eventBytes bytes in one record's value
 */
public record Limits(
    int clusters,
    int rows,
    int resourceNames,
    int resourcesPerEvent,
    int nameLength,
    int queueDepth,
    int eventBytes) {
  public static final Limits DEFAULT = new Limits(1000, 100_000, 128, 64, 1024, 32, 512 * 1024);
}
