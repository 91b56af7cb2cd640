import { chosen, link } from "./address.js";
import { SLOT_STATES } from "./colors.js";
import { h } from "./dom.js";
import { number, of, resourceName, resourcesIn, unit } from "./format.js";
import {
  amountFigure,
  bar,
  cell,
  choices,
  countFigure,
  figure,
  finder,
  firstOf,
  found,
  overflowMark,
  panel,
  table,
  waiting,
} from "./widgets.js";

/** @param {Cluster} cluster @returns {Child} */
export function groupPanel(cluster) {
  if (!cluster.groups.length) return null;
  const total = cluster.groups[0];
  const states = Object.keys(SLOT_STATES).filter(
    (state) => state.endsWith("laimed") || of(total.slots, state) > 0,
  );
  const resource = chosen("slotResource");
  const options = [null, ...resourcesIn(Object.values(total.resources))].map((name) => ({
    text: name === null ? "Slots" : resourceName(name),
    changes: { slotResource: name },
    current: name === resource,
  }));
  const [shown, more] = firstOf("groups", cluster.groups);
  return panel(
    "groups",
    resource ? `Slots by group, in ${unit(resource)}` : "Slots by group",
    choices("What to count", options),
    table(
      ["Arch/OpSys", "States"],
      states,
      shown.map((row) => groupRow(row, states, resource)),
    ),
    more,
  );
}

/** @param {GroupRow} row @param {string[]} states @param {string | null} resource @returns {HTMLElement} */
function groupRow(row, states, resource) {
  const name = { group: row.group };
  const segments = states.map((state) => ({
    value: resource ? of(row.resources[state], resource) : of(row.slots, state),
    look: "state",
    color: SLOT_STATES[state],
  }));
  return h(
    row.group === "Total" ? "tr.parent" : "tr",
    { "data-key": row.group, "aria-current": chosen("group") === row.group && "true" },
    h(
      "th.name",
      { scope: "row" },
      h(
        "a",
        {
          href: link({ group: row.group === "Total" ? null : row.group }),
          title: `Chart ${row.group}`,
        },
        row.group,
      ),
      overflowMark(row),
    ),
    h(
      "td.narrow",
      {},
      bar(
        segments.reduce((sum, { value }) => sum + value, 0),
        segments,
      ),
    ),
    states.map((state) =>
      cell(
        resource
          ? amountFigure(name, `resources.${state}`, row.resources[state], resource)
          : countFigure(name, "slots", row.slots, state),
      ),
    ),
  );
}

/** @param {Cluster} cluster @returns {Child} */
export function submitterPanel(cluster) {
  if (!cluster.submitters.length) return null;
  /** @param {SubmitterRow} row */
  const jobs = (row) => row.running + row.idle;
  const matching = cluster.submitters
    .filter((row) => found("findSubmitter", row.submitter))
    .sort((a, b) => jobs(b) - jobs(a));
  const [shown, more] = firstOf("submitters", matching, 8);
  const rows = shown.map((row) => {
    const name = { submitter: row.submitter };
    return h(
      row.submitter === "Total" ? "tr.parent" : "tr",
      { "data-key": row.submitter },
      h("th.name", { scope: "row" }, row.submitter, overflowMark(row)),
      h(
        "td.narrow",
        {},
        bar(jobs(matching[0]), [
          { value: row.running, look: "allocated" },
          { value: row.idle, look: "pending" },
        ]),
      ),
      cell(figure(name, "running", number(row.running))),
      cell(waiting(figure(name, "idle", number(row.idle)))),
      cell(figure(name, "held", number(row.held))),
    );
  });
  return panel(
    "submitters",
    "Submitters",
    finder("findSubmitter", "Find a submitter"),
    table(["Submitter", "Jobs"], ["Running", "Idle", "Held"], rows),
    more,
  );
}
