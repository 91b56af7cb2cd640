// Everything that chooses what the page shows is in its address, so any view can be shared.

const USUAL_RANGE = "6h";

/** @param {string} name @returns {string | null} */
export function chosen(name) {
  return new URLSearchParams(location.search).get(name);
}

/** @param {Params} params @returns {string} */
export function query(params) {
  const given = Object.entries(params).flatMap(([name, value]) =>
    value == null ? [] : [[name, value]],
  );
  return `?${new URLSearchParams(given)}`;
}

/** The present address with some changes. @param {Params} changes @returns {string} */
export function link(changes) {
  return query({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
}

/** @param {string} address @param {"pushState" | "replaceState"} [how] */
export function go(address, how = "pushState") {
  history[how](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The range of the charts, as the history endpoints take it. @returns {Params} */
export function range() {
  const from = chosen("from");
  return from ? { from, to: chosen("to") } : { last: chosen("last") ?? USUAL_RANGE };
}

/** @param {Date} from @param {Date} to */
export function goToRange(from, to) {
  go(link({ last: null, from: from.toISOString(), to: to.toISOString() }));
}

/** @param {string} cluster @returns {string} */
export function linkToCluster(cluster) {
  return query({ cluster, last: chosen("last"), from: chosen("from"), to: chosen("to") });
}
