const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const TENTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** A map's own entry, whatever its name, or 0. @param {Amounts | undefined} map @param {string} name @returns {number} */
export function of(map, name) {
  return map && Object.hasOwn(map, name) ? map[name] : 0;
}

/** @param {number} value @returns {string} */
export function number(value) {
  const size = Math.abs(value);
  return (size >= 1000 ? WHOLE : size >= 10 ? TENTHS : SMALL).format(value);
}

/** @param {number} value @returns {string} */
export function compact(value) {
  return COMPACT.format(value);
}

/** In cores or GiB. @param {string | null} resource @param {number} value @returns {number} */
export function scaled(resource, value) {
  return value / (resource === "cpu" ? 1000 : resource === "memory" ? 2 ** 30 : 1);
}

/** @param {string | null} resource @param {number} value @returns {string} */
export function amount(resource, value) {
  return number(scaled(resource, value));
}

/** @param {string | null} resource @returns {string} */
export function unit(resource) {
  return resource === "cpu"
    ? "cores"
    : resource === "memory"
      ? "GiB"
      : resource === "gpu"
        ? "GPUs"
        : (resource ?? "");
}

/** @param {string} resource @returns {string} */
export function resourceName(resource) {
  return resource === "cpu"
    ? "CPU"
    : resource === "memory"
      ? "Memory"
      : resource === "gpu"
        ? "GPU"
        : resource;
}

/** The resources that some maps name: cpu, memory, then the rest. @param {Amounts[]} maps @returns {string[]} */
export function resourcesIn(maps) {
  const names = [...new Set(maps.flatMap((map) => Object.keys(map)))].sort();
  const first = ["cpu", "memory", "gpu"].filter((name) => names.includes(name));
  return [...first, ...names.filter((name) => !first.includes(name))];
}

/** @param {Ratio} ratio @returns {string} */
export function percent(ratio) {
  if (ratio.status === "OK") return `${WHOLE.format(ratio.percent ?? 0)}%`;
  return ratio.status === "NO_CAPACITY" ? "no capacity" : "overflow";
}

/** @param {string} name @returns {string} */
export function partitionName(name) {
  return name === "*" ? "All partitions" : name === "" ? "(default)" : name;
}

/** @param {number} seconds @returns {string} */
export function duration(seconds) {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800
    ? `${Math.round(seconds / 3600)} h`
    : `${Math.round(seconds / 86_400)} days`;
}

/** @param {string | number} time @returns {string} */
export function moment(time) {
  return MOMENT.format(new Date(time));
}
