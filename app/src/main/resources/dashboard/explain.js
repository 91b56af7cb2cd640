// The dialog that lists what makes up a figure.
import { chosen, go, link } from "./address.js";
import { get, reason } from "./api.js";
import { byId, h, update } from "./dom.js";
import { amount, number, partitionName, percent, unit } from "./format.js";
import { bar, cell, table } from "./widgets.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("explain"));

/** @typedef {{key: string, question: Record<string, string>, parts: Part[], answer?: Explanation, failure?: string}} Asked */

/** @type {Asked | null} */
let asked = null;

dialog.addEventListener("close", () => chosen("explain") !== null && go(link({ explain: null })));
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

/** Opens or closes the dialog as the address says. It asks once, as each question makes the pipeline work. @param {string} cluster */
export function followAddress(cluster) {
  const wanted = chosen("explain");
  if (wanted === null) {
    asked = null;
    dialog.close();
  } else if (asked?.key !== wanted) {
    asked = {
      key: wanted,
      question: { ...Object.fromEntries(new URLSearchParams(wanted)), cluster },
      parts: [],
    };
    show(asked);
    dialog.showModal();
    void loadMore();
  }
}

export async function loadMore() {
  const mine = asked;
  if (!mine) return;
  const previous = mine.answer;
  try {
    /** @type {Explanation} */
    const answer = await get("explain", { ...mine.question, limit: "50", after: previous?.next });
    if (mine.answer !== previous) return;
    Object.assign(mine, { answer, parts: [...mine.parts, ...answer.parts], failure: undefined });
  } catch (error) {
    mine.failure = reason(error);
  }
  if (mine === asked) show(mine);
}

/** @param {Asked} what */
function show({ question, parts, answer, failure }) {
  const { figure, cluster, ...row } = question;
  const subject = Object.entries(row).map(([kind, name]) =>
    kind === "partition" && name === "*"
      ? "all partitions"
      : `${kind} ${kind === "partition" ? partitionName(name) : name}`,
  );
  update(
    dialog,
    h(
      "div.sheet",
      {},
      h(
        "div.panel-head",
        {},
        h(
          "div",
          {},
          h(
            "h2",
            { id: "explain-title" },
            "What makes up ",
            h("code", {}, answer?.figure ?? figure),
          ),
          h("p.muted", {}, [cluster, ...subject].join(" · ")),
        ),
        h("form", { method: "dialog" }, h("button", {}, "Close")),
      ),
      answer && [total(answer), parts.length > 0 && partTable(parts, answer.resource)],
      failure &&
        h("p.banner.bad", { role: "alert" }, `This figure cannot be explained: ${failure}.`),
      !answer && !failure && h("p.empty", { role: "status" }, "Asking the pipeline…"),
      answer?.next &&
        h(
          "p.more",
          {},
          `${parts.length} of ${number(answer.count)}. `,
          h("button", { "data-action": "more" }, "Show more"),
        ),
    ),
  );
}

/** @param {Explanation} answer @returns {HTMLElement} */
function total({ resource, value, sum, count, forgotten, ratio }) {
  const remarks = [
    `The sum of ${number(count)} ${count === 1 ? "part" : "parts"}, largest first.`,
    forgotten > 0 && `It includes ${number(forgotten)} that ended too long ago to be listed.`,
    ratio && `Against the limit, that is: ${percent(ratio)}.`,
    value !== sum && `The published figure was ${amount(resource, value)} a moment earlier.`,
  ];
  return h(
    "div.total",
    {},
    h("span.value", { id: "explain-sum" }, `${amount(resource, sum)} ${unit(resource)}`.trim()),
    h("span.muted", {}, remarks.filter(Boolean).join(" ")),
  );
}

/** @param {Part[]} parts @param {string | null} resource @returns {HTMLElement} */
function partTable(parts, resource) {
  /** @type {[string, (part: Part) => string | undefined][]} */
  const possible = [
    ["Application", (part) => part.application],
    ["Queue", (part) => part.queue],
    ["User", (part) => part.user],
    [
      "Partition",
      (part) => (part.partition === undefined ? undefined : partitionName(part.partition)),
    ],
  ];
  const columns = possible.filter(([, text]) => parts.some((part) => text(part) !== undefined));
  return table(
    ["Part", ...columns.map(([heading]) => heading), "Share"],
    [unit(resource) || "Count"],
    parts.map((part) =>
      h(
        "tr",
        {},
        h("th.name", { scope: "row" }, h("span.kind", {}, part.type), part.id),
        columns.map(([, text]) => h("td", {}, text(part))),
        h(
          "td.narrow",
          {},
          bar(parts[0].amount, [{ value: Math.max(0, part.amount), look: "allocated" }]),
        ),
        cell(amount(resource, part.amount)),
      ),
    ),
  );
}
