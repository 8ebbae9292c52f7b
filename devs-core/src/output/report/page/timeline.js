// The lanes of all models against time, with their legend.

import { AXIS_HEIGHT, Axis, LEFT } from "#axis";
import { colourOf, theme } from "#colours";
import { byId, count, element, firstIndex, key, penFor, reveal } from "#dom";
import { followPointer } from "#gestures";
import { lanesOf } from "#lanes";
import { LANE_HEIGHT, doing, drawLane } from "#marks";
import { end, lastKnown, trackOf } from "#run";
import { isInView, onChange, view } from "#view";

/** @import { Lane, SpanLane, TrackLane } from "#lanes" */
/** @import { Row } from "#run" */

const TALLEST = 560;
const MOST_KEYS = 30;
const MOST_IN_TIP = 10;
/** An event within so many pixels of the pointer counts as under it. */
const NEAR = 4;

const box = byId("timeline", HTMLElement);
const canvas = byId("canvas", HTMLCanvasElement);

/** @type {Lane[]} */
let lanes = [];
let selectedLane = -1;

const wholeHeight = () => AXIS_HEIGHT + lanes.length * LANE_HEIGHT + 4;
const height = () => Math.min(wholeHeight(), TALLEST);
const topOf = (/** @type {number} */ lane) => AXIS_HEIGHT + lane * LANE_HEIGHT - box.scrollTop;

function layOut() {
  lanes = view.models.flatMap(lanesOf);
  box.style.height = `${height() + 2}px`;
  byId("timeline-room", HTMLElement).style.height = `${wholeHeight() - height()}px`;
}

function drawLegend() {
  const names = new Set(view.models.flatMap((model) => (
    model.spans.length > 0 ? model.spans.map(doing) : model.states.map(([name]) => name)
  )));
  const keys = [...names].slice(0, MOST_KEYS).map((name) => key(colourOf(name), name.length > 60 ? `${name.slice(0, 60)}…` : name));
  if (names.size > MOST_KEYS) keys.push(element("li", {}, `and ${count(names.size - MOST_KEYS)} more`));
  byId("legend", HTMLElement).replaceChildren(...keys, element("li", {}, "◇ a state that lasts no time, or a tie"));
}

function revealSelected() {
  const { selected } = view;
  selectedLane = lanes.findIndex((lane) => lane.kind === "track" && lane.model === selected?.model && lane.track === trackOf(selected));
  if (selectedLane >= 0) reveal(box, (selectedLane - 1) * LANE_HEIGHT, AXIS_HEIGHT + (selectedLane + 1) * LANE_HEIGHT);
}

function draw() {
  const axis = new Axis(box.clientWidth);
  const pen = penFor(canvas, axis.width, height());
  pen.fillStyle = theme.wash;
  for (const time of axis.ticks()) pen.fillRect(axis.x(time) - 1, 0, 2, height());
  const unknown = Math.max(axis.x(lastKnown), LEFT);
  if (lastKnown < end && unknown < axis.right) {
    pen.fillRect(unknown, 0, axis.right - unknown, height());
    pen.fillStyle = theme.faint;
    pen.fillText("events left out", unknown + 8, AXIS_HEIGHT + 1.5 * LANE_HEIGHT);
  }
  for (let lane = Math.floor(box.scrollTop / LANE_HEIGHT); lane < lanes.length && topOf(lane) < height(); lane++) {
    drawLane({ pen, axis, y: topOf(lane) }, lanes[lane]);
  }
  if (view.cursor !== null && isInView(view.cursor)) {
    pen.fillStyle = pen.strokeStyle = theme.mark;
    pen.fillRect(axis.x(view.cursor) - 0.5, 0, 1, height());
    if (selectedLane >= 0) pen.strokeRect(axis.x(view.cursor) - 6, topOf(selectedLane), 12, LANE_HEIGHT);
  }
  axis.drawLabels(pen);
}

/** @param {Row} row */
function describe(row) {
  return `${row.time}  ${row.kind}  ${row.port === null ? "" : `${row.port}: `}${row.text}`;
}

/**
 * The events near `x`, or else the state that lasts there.
 * @param {TrackLane} lane
 * @param {Axis} axis
 * @param {number} x
 */
function findEvents({ model, track }, axis, x) {
  const rows = model.tracks[track];
  const [first, last] = [x - NEAR, x + NEAR].map((edge) => firstIndex(rows, (row) => axis.x(row.time) >= edge));
  const lasts = first === last && track === "state" && first > 0 && axis.time(x) <= lastKnown;
  const found = lasts ? [rows[first - 1]] : rows.slice(first, Math.min(last, first + MOST_IN_TIP));
  const more = last - first > MOST_IN_TIP ? [`and ${count(last - first - MOST_IN_TIP)} more`] : [];
  return { tip: found.length > 0 ? [model.path, ...found.map(describe), ...more].join("\n") : "", row: lasts ? undefined : found[0] };
}

/**
 * @param {SpanLane} lane
 * @param {Axis} axis
 * @param {number} x
 */
function findSpan({ model, spans }, axis, x) {
  const span = spans[firstIndex(spans, ({ to }) => axis.x(to) >= x - 1)];
  if (!span || axis.x(span.from) > x + 1) return { tip: "" };
  const lines = [`${span.name} at ${span.wait}`, span.isOpen ? `from ${span.from} on` : `from ${span.from} to ${span.to}`];
  if (span.holds.length > 0) lines.push(`holds ${span.holds.join(", ")}`);
  const time = axis.time(x);
  for (const resource of span.wants) {
    const holders = model.spans.filter(({ holds, from, to }) => holds.includes(resource) && from <= time && time < to).map(({ name }) => name);
    lines.push(`waits for ${resource}${holders.length > 0 ? `, held by ${holders.slice(0, MOST_IN_TIP).join(", ")}` : ""}`);
  }
  return { tip: lines.join("\n") };
}

followPointer(canvas, (axis, x, y) => {
  const lane = y < AXIS_HEIGHT ? undefined : lanes[Math.floor((y - topOf(0)) / LANE_HEIGHT)];
  if (lane?.kind === "track") return findEvents(lane, axis, x);
  return lane?.kind === "spans" ? findSpan(lane, axis, x) : { tip: "" };
});

box.onscroll = draw;
onChange([], layOut);
onChange([], drawLegend);
onChange(["cursor"], revealSelected);
onChange(["window", "cursor"], draw);
