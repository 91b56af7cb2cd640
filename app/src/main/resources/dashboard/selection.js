import { chosen } from "./address.js";
import { of, resourcesIn } from "./format.js";

/** The resources that a cluster's scheduler deals in. @param {Cluster} cluster @returns {string[]} */
export function resources(cluster) {
  const found = resourcesIn(
    cluster.partitions.flatMap((row) => [row.capacity, row.allocated, row.pending, row.reserved]),
  );
  return found.length ? found : ["cpu", "memory"];
}

/** @param {Cluster} cluster @returns {string} */
export function resource(cluster) {
  return chosen("resource") ?? resources(cluster)[0];
}

/** @param {Cluster} cluster @returns {string[]} */
export function partitions(cluster) {
  return [...new Set(cluster.queues.map((row) => row.partition))];
}

/** Limits belong to a partition, so the largest one is shown first. @param {Cluster} cluster @returns {string} */
export function partition(cluster) {
  const inUse = partitions(cluster);
  const named = cluster.partitions.filter(
    (row) => row.partition !== "*" && inUse.includes(row.partition),
  );
  named.sort((a, b) => of(b.capacity, resource(cluster)) - of(a.capacity, resource(cluster)));
  return chosen("partition") ?? named[0]?.partition ?? inUse.find((name) => name !== "*") ?? "*";
}

/** The queue in the charts. @returns {string} */
export function queue() {
  return chosen("queue") ?? "root";
}

/** The group in the charts. @returns {string} */
export function group() {
  return chosen("group") ?? "Total";
}

/** @param {string} path @returns {string} */
export function parentOf(path) {
  return path.slice(0, Math.max(0, path.lastIndexOf(".")));
}

/** @param {string} path @returns {string} */
export function lastSegment(path) {
  return path.slice(path.lastIndexOf(".") + 1);
}

/** @param {Cluster} cluster @returns {boolean} */
export function isIdle(cluster) {
  return [cluster.groups, cluster.submitters, cluster.partitions, cluster.queues].every(
    (rows) => !rows.length,
  );
}
