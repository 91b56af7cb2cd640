// Draws charts with uPlot.
import { goToRange } from "./address.js";
import { AMBER } from "./colors.js";
import { byId, h, update } from "./dom.js";
import { compact, moment, number } from "./format.js";
import { panel } from "./widgets.js";

const HEIGHT = 168;
const TICK_MINUTES = [1, 5, 15, 30, 60, 120, 240, 360, 720].concat(
  [1, 2, 7, 14, 30, 90, 365].map((days) => days * 1440),
);

/** @typedef {{chart: Chart, shape: string, plot?: import("uplot")}} Drawn */

/** @type {Map<Element, Drawn>} */
const drawn = new Map();

const resizer = new ResizeObserver((entries) => {
  for (const { target } of entries)
    drawn.get(target)?.plot?.setSize({ width: target.clientWidth, height: HEIGHT });
});

/** @param {Chart[]} charts @param {string | null} failure */
export function drawCharts(charts, failure) {
  update(
    byId("charts"),
    failure && h("p.banner.warn", {}, `History cannot be shown: ${failure}.`),
    charts.map((chart) =>
      panel(
        chart.id,
        chart.title,
        h("span.muted", {}, chart.note),
        chart.lines.length
          ? h("div.plot", { "data-drawn": true, role: "group" })
          : h(
              "p.empty",
              {},
              chart.steps.length ? "None in this range." : "No history in this range yet.",
            ),
      ),
    ),
  );
  for (const [holder, { plot }] of drawn) {
    if (holder.isConnected) continue;
    plot?.destroy();
    resizer.unobserve(holder);
    drawn.delete(holder);
  }
  for (const chart of charts) {
    const holder = byId(chart.id).querySelector(".plot");
    if (holder instanceof HTMLElement) draw(holder, chart);
  }
}

export function repaintCharts() {
  for (const { plot } of drawn.values()) plot?.redraw(false);
}

/** @param {HTMLElement} holder @param {Chart} chart */
function draw(holder, chart) {
  const shape = JSON.stringify([
    chart.steps.length === 1,
    chart.lines.map(({ label, color, kind }) => [label, color, kind]),
  ]);
  const before = drawn.get(holder);
  holder.setAttribute("aria-label", `${chart.title}, from ${moment(chart.steps[0].start)}`);
  if (before?.shape === shape) {
    before.chart = chart;
    before.plot?.setData(data(chart));
    return;
  }
  before?.plot?.destroy();
  /** @type {Drawn} */
  const current = { chart, shape };
  current.plot = new uPlot(options(holder, current), data(chart), holder);
  drawn.set(holder, current);
  resizer.observe(holder);
}

/** @param {Chart} chart @returns {import("uplot").AlignedData} */
function data(chart) {
  let top = chart.steps.map(() => 0);
  const heights = chart.lines.map(({ kind, values }) => {
    if (kind !== "stacked") return values;
    top = top.map((below, at) => below + (values[at] ?? 0));
    return top;
  });
  return [chart.steps.map((step) => Date.parse(step.start) / 1000), ...heights];
}

/** @param {HTMLElement} holder @param {Drawn} current @returns {import("uplot").Options} */
function options(holder, current) {
  const stacked = current.chart.lines.filter((line) => line.kind === "stacked");
  const axis = {
    stroke: () => getComputedStyle(holder).color,
    font: `11px ${getComputedStyle(holder).fontFamily}`,
    ticks: { show: false },
    grid: { stroke: "#8b95a526", width: 1 },
  };
  return {
    width: holder.clientWidth,
    height: HEIGHT,
    padding: [8, 14, 0, 0],
    cursor: {
      y: false,
      drag: { setScale: false },
      points: { show: false },
      sync: {
        key: "charts",
        filters: { pub: (type) => type === "mousemove" || type === "mouseleave" },
      },
    },
    scales: { y: { range: (_plot, _least, most) => [0, (most || 1) * 1.08] } },
    axes: [
      {
        ...axis,
        size: 24,
        space: 70,
        incrs: TICK_MINUTES.map((minutes) => minutes * 60),
        values: (_plot, times, _axis, _space, apart) => times.map((time) => tick(time, apart)),
      },
      { ...axis, size: 44, space: 32, values: (_plot, values) => values.map(compact) },
    ],
    series: [
      { label: "", value: (_plot, time) => (time == null ? "last step" : tick(time, 0)) },
      ...current.chart.lines.map((line, at) => seriesOptions(current, line, at)),
    ],
    bands: stacked.slice(1).map((_line, at) => ({ series: [at + 2, at + 1] })),
    hooks: { setSelect: [zoom], drawClear: [(plot) => shadeSilence(plot, current.chart)] },
  };
}

/** @param {Drawn} current @param {Line} line @param {number} at @returns {import("uplot").Series} */
function seriesOptions(current, { label, color, kind }, at) {
  return {
    label,
    stroke: color,
    width: kind === "line" ? 1.5 : 1,
    dash: kind === "limit" ? [5, 4] : undefined,
    fill: kind === "stacked" ? `${color}99` : undefined,
    points: { show: current.chart.steps.length === 1 },
    // The legend gives a layer's own value, not the height of the stack.
    value: (_plot, _height, _series, step) => {
      const value = current.chart.lines[at].values.at(step ?? -1);
      return value == null ? "–" : number(value);
    },
  };
}

/** @param {number} seconds @param {number} apart seconds between ticks, or 0 for a time on its own @returns {string} */
function tick(seconds, apart) {
  const time = new Date(seconds * 1000);
  const day = time.toLocaleDateString(undefined, { month: "short", day: "numeric" });
  const clock = time.toLocaleTimeString(undefined, {
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  if (!apart) return `${day} ${clock}`;
  return apart >= 86_400 || clock === "00:00" ? day : clock;
}

/** @param {import("uplot")} plot */
function zoom(plot) {
  const { left, width } = plot.select;
  if (width < 5) return;
  plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  goToRange(
    new Date(plot.posToVal(left, "x") * 1000),
    new Date(plot.posToVal(left + width, "x") * 1000),
  );
}

/** While a source is silent its figures are only carried forward. @param {import("uplot")} plot @param {Chart} chart */
function shadeSilence(plot, chart) {
  const { left, top, width, height } = plot.bbox;
  plot.ctx.save();
  plot.ctx.fillStyle = `${AMBER}2e`;
  for (const step of chart.steps.filter((one) => one.silentSeconds)) {
    const start = Date.parse(step.start) / 1000;
    const [from, to] = [start, start + step.seconds].map((time) =>
      Math.round(Math.min(left + width, plot.valToPos(time, "x", true))),
    );
    plot.ctx.fillRect(from, top, to - from, height);
  }
  plot.ctx.restore();
}
