// A chart for each quantity and each numeric port. Only those that can be seen are drawn.

import { AXIS_HEIGHT, Axis, LEFT, RIGHT } from "#axis";
import { theme } from "#colours";
import { byId, count, element, penFor, rounded } from "#dom";
import { followPointer } from "#gestures";
import { remember } from "#history";
import { peakOf, pointsInView, valueAt } from "#points";
import { plots } from "#run";
import { elapsed, short } from "#time";
import uPlot from "#uplot";
import { isInView, moveCursor, onChange, passesFilter, view } from "#view";

/** @import { Plot } from "#run" */
/** @import { Time } from "#time" */

const HEIGHT = 96;
const MOST_CHARTS = 60;

const box = byId("charts", HTMLElement);

/** @param {Plot} plot */
const titleOf = ({ model, name }) => `${model.path} ${name}`;

/** @param {number} value */
const tickLabel = (value) => rounded(value).length > 7 ? value.toPrecision(2) : rounded(value);

/** @param {uPlot} chart */
function drawCursor(chart) {
  if (view.cursor === null || !isInView(view.cursor)) return;
  chart.ctx.fillStyle = theme.mark;
  chart.ctx.fillRect(chart.valToPos(elapsed(view.from, view.cursor), "x", true) - 0.5, 0, devicePixelRatio, chart.ctx.canvas.height);
}

/**
 * @param {Plot} plot
 * @param {number} width
 * @returns {uPlot.Options}
 */
function options({ kind, values }, width) {
  const isWhole = values.every((value) => value === null || Number.isInteger(value));
  const wholeSteps = Array.from({ length: 60 }, (_, index) => [1, 2, 5][index % 3] * 10 ** Math.floor(index / 3));
  // Messages are dots, with a line only where those would crowd.
  const hasDots = (/** @type {uPlot} */ chart) => kind === "messages" && chart.data[0].length < width / 2;
  const line = kind === "steps" ? uPlot.paths.stepped?.({ align: 1 }) : uPlot.paths.linear?.();
  const grid = { stroke: theme.wash, width: 2 };
  return {
    width,
    height: HEIGHT,
    pxAlign: kind !== "curve",
    padding: [8, RIGHT, 8, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false, range: () => [0, view.span] } },
    axes: [
      { size: 0, grid, ticks: { show: false }, values: () => [], splits: () => new Axis(width).ticks().map((time) => elapsed(view.from, time)) },
      { size: LEFT, grid, ticks: { show: false }, stroke: theme.faint, space: 22, values: (_, splits) => splits.map(tickLabel), ...isWhole && { incrs: wholeSteps } },
    ],
    series: [{}, {
      stroke: theme.line,
      // A wider line takes several times as long to draw.
      width: 1,
      paths: (chart, ...rest) => hasDots(chart) ? null : line?.(chart, ...rest) ?? null,
      points: { show: hasDots, size: 5, fill: theme.line },
    }],
    hooks: { draw: [drawCursor] },
  };
}

class Chart {
  /** @type {uPlot | null} */
  drawn = null;
  isVisible = false;

  /** @param {Plot} plot */
  constructor(plot) {
    this.plot = plot;
    this.value = element("output", { ariaLive: "off" });
    this.area = element("div", { className: "plot", role: "img", ariaLabel: `Plot of ${titleOf(plot)}` });
    const caption = element("figcaption", {}, element("b", { title: titleOf(plot) }, titleOf(plot)), this.value);
    const peak = peakOf(plot);
    if (peak) {
      const onclick = () => {
        moveCursor(peak.time);
        remember("cursor");
      };
      caption.append(element("button", { onclick }, `peak ${rounded(peak.value)} at ${short(peak.time)}`));
    }
    this.figure = element("figure", { className: "chart" }, caption, this.area);
    followPointer(this.area, (axis, x) => ({ tip: `${titleOf(plot)}\n${this.textAt(axis.time(x))} at ${short(axis.time(x))}` }));
  }

  /** @param {Time} time */
  textAt(time) {
    const value = valueAt(this.plot, time);
    return value === null ? "no value" : rounded(value);
  }

  draw() {
    if (!this.isVisible) return;
    const points = pointsInView(this.plot, box.clientWidth - LEFT - RIGHT);
    if (this.drawn) this.drawn.setData(points);
    else this.drawn = new uPlot(options(this.plot, box.clientWidth), points, this.area);
  }
}

/** @type {Chart[]} */
let charts = [];

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const chart = charts.find(({ figure }) => figure === target);
    if (chart) Object.assign(chart, { isVisible: isIntersecting }).draw();
  }
}, { rootMargin: "100px" });

onChange([], () => {
  observer.disconnect();
  for (const { drawn } of charts) drawn?.destroy();
  const wanted = plots.filter((plot) => passesFilter(titleOf(plot)));
  charts = wanted.slice(0, MOST_CHARTS).map((plot) => new Chart(plot));
  const more = wanted.length > MOST_CHARTS ? [element("p", { className: "faint" }, `${count(wanted.length - MOST_CHARTS)} more: filter to see them`)] : [];
  byId("charts-section", HTMLElement).hidden = charts.length === 0;
  byId("charts-list", HTMLElement).replaceChildren(...charts.map(({ figure }) => figure), ...more);
  for (const { figure } of charts) observer.observe(figure);
});

onChange(["window", "cursor"], () => {
  if (charts.length === 0) return;
  new Axis(box.clientWidth).drawLabels(penFor(byId("charts-axis", HTMLCanvasElement), box.clientWidth, AXIS_HEIGHT));
  for (const chart of charts) chart.draw();
});

onChange(["pointer", "cursor"], () => {
  const time = view.pointer ?? view.cursor;
  for (const chart of charts) chart.value.textContent = time === null ? "" : chart.textAt(time);
});
