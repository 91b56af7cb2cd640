import { chosen, range } from "./address.js";
import { get } from "./api.js";
import { h } from "./dom.js";
import { duration, number } from "./format.js";
import { cell, choices, firstOf, none, panel, table } from "./widgets.js";

/** @returns {string} */
function by() {
  return chosen("usage") ?? "users";
}

/** @param {Cluster} cluster @returns {Promise<UsageRow[]>} */
export async function loadUsage(cluster) {
  if (!cluster.queues.length) return [];
  /** @type {{rows: UsageRow[]}} */
  const usage = await get("usage", { cluster: cluster.cluster, by: by(), ...range() });
  return usage.rows.sort((a, b) => b.coreHours - a.coreHours);
}

/** @param {UsageRow[]} rows @returns {Child} */
export function usagePanel(rows) {
  if (!rows.length) return null;
  const [shown, more] = firstOf("usage", rows, 8);
  const options = ["Users", "Queues"].map((text) => ({
    text,
    changes: { usage: text.toLowerCase() },
    current: by() === text.toLowerCase(),
  }));
  return panel(
    "usage",
    "Usage in this range",
    choices("Usage by", options),
    table(
      [rows[0].user === undefined ? "Queue" : "User"],
      ["Core-hours", "GiB-hours", "GPU-hours", "Apps started", "Mean wait"],
      shown.map((row) =>
        h(
          "tr",
          { "data-key": row.user ?? row.queue },
          h("th.name", { scope: "row" }, row.user ?? row.queue),
          [row.coreHours, row.gibHours, row.gpuHours, row.started].map((value) =>
            cell(value ? number(value) : none()),
          ),
          cell(row.meanWaitSeconds == null ? none() : duration(row.meanWaitSeconds)),
        ),
      ),
    ),
    more,
  );
}
