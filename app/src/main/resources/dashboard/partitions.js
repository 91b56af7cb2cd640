import { h } from "./dom.js";
import { of, partitionName, resourcesIn, unit } from "./format.js";
import {
  amountFigure,
  bar,
  cell,
  countFigure,
  firstOf,
  legend,
  overflowMark,
  panel,
  ratioFigure,
  table,
  waiting,
} from "./widgets.js";

/** @typedef {"capacity" | "allocated" | "reserved" | "occupied" | "available" | "overcommitted" | "pending"} Field */

/** @param {Cluster} cluster @returns {Child} */
export function partitionPanel(cluster) {
  const named = cluster.partitions.filter((row) => row.partition !== "*");
  if (!named.length) return null;
  /** @param {Field[]} rare */
  const inUse = (...rare) =>
    rare.filter((field) => named.some((row) => Object.values(row[field]).some(Boolean)));
  /** @type {Field[]} */
  const fields = [
    "capacity",
    "allocated",
    ...inUse("reserved", "occupied"),
    "available",
    ...inUse("overcommitted"),
    "pending",
  ];
  const [shown, more] = firstOf("partitions", named);
  return panel(
    "partitions",
    "Partitions",
    legend([
      ["allocated", "allocated"],
      ["reserved", "reserved"],
      ["occupied", "occupied"],
    ]),
    table(
      ["Partition", "Resource", "Use"],
      ["Used", ...fields.map((field) => field[0].toUpperCase() + field.slice(1))],
      shown.map((row) => partitionRows(row, fields)),
    ),
    more,
  );
}

/** @param {PartitionRow} row @param {Field[]} fields @returns {Child} */
function partitionRows(row, fields) {
  const name = { partition: row.partition };
  const named = resourcesIn(fields.map((field) => row[field]));
  const resources = named.length ? named : ["cpu"];
  const nodes = Object.keys(row.nodes).map((state) =>
    h("div", {}, countFigure(name, "nodes", row.nodes, state), ` ${state.toLowerCase()}`),
  );
  /** @type {Field[]} */
  const held = ["allocated", "reserved", "occupied"];
  return resources.map((resource, at) =>
    h(
      at ? "tr.continued" : "tr",
      { "data-key": JSON.stringify([row.partition, resource]) },
      at === 0 &&
        h(
          "th.name",
          { scope: "rowgroup", rowspan: resources.length },
          partitionName(row.partition),
          overflowMark(row),
          h("small", {}, nodes),
        ),
      h("td.muted", {}, unit(resource)),
      h(
        "td.narrow",
        {},
        bar(
          of(row.capacity, resource),
          held.map((field) => ({ value: of(row[field], resource), look: field })),
        ),
      ),
      cell(ratioFigure(name, "usedOfCapacity", row.usedOfCapacity, resource)),
      fields.map((field) => {
        const value = amountFigure(name, field, row[field], resource);
        return cell(field === "pending" || field === "overcommitted" ? waiting(value) : value);
      }),
    ),
  );
}
