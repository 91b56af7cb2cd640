import { h } from "./dom.js";

const WAYS = [
  ["Follow an HTCondor pool", "queuetally collect htcondor"],
  ["Follow a YARN cluster", "queuetally collect yarn http://resourcemanager:8088"],
  ["Follow YuniKorn", "queuetally collect yunikorn http://yunikorn:9080"],
  ["Send a saved file", "condor_status -long > pool.ads\nqueuetally publish pool.ads"],
  ["Or look around first", "queuetally demo"],
];

/** @returns {HTMLElement} */
export function welcome() {
  return h(
    "section.panel.welcome",
    { id: "welcome" },
    h("h2", {}, "No data yet"),
    h("p", {}, "Send the pipeline some events, and this page fills in by itself."),
    WAYS.map(([title, command]) => [h("h3", {}, title), h("pre", {}, command)]),
    h(
      "p.muted",
      {},
      "Give these commands the same --data-dir, or --bootstrap-server and --schema-registry, as the pipeline.",
    ),
  );
}

/** @param {string} text @returns {HTMLElement} */
export function notice(text) {
  return h("section.panel", { "data-key": "notice" }, h("p.empty", {}, text));
}
