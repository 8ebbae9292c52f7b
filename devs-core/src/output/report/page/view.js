// What the reader has chosen to see. All else is drawn from this.

import { firstIndex } from "#dom";
import { end, models, rows, start } from "#run";
import { after, clamped, elapsed } from "#time";

/** @import { Row } from "#run" */
/** @import { Time } from "#time" */

/**
 * What has changed. `everything` is the filter, the theme or the width.
 * @typedef {"everything" | "window" | "cursor" | "pointer"} Change
 */

export const wholeSpan = elapsed(start, end) || 1;

export const view = {
  from: start,
  span: wholeSpan,
  filter: "",
  /** Those that pass the filter. */
  models,
  rows,
  /** @type {Time | null} */
  cursor: null,
  /** @type {Row | null} */
  selected: null,
  /** @type {Time | null} The time under the mouse. */
  pointer: null,
};

/** @type {{changes: Change[], draw: () => void}[]} */
const listeners = [];

/**
 * @param {Change[]} changes Besides `everything`.
 * @param {() => void} draw
 */
export function onChange(changes, draw) {
  listeners.push({ changes: ["everything", ...changes], draw });
}

/** @param {Change[]} changes */
export function changed(...changes) {
  for (const listener of listeners) {
    if (changes.some((change) => listener.changes.includes(change))) listener.draw();
  }
}

/**
 * @param {Time} from
 * @param {number} span
 */
function setWindow(from, span) {
  // Below this, neighbouring pixels would have the same time.
  const least = typeof from === "bigint" ? 8 : (Math.abs(from) || wholeSpan) * 1e-12;
  view.span = Math.min(Math.max(span, least), wholeSpan);
  view.from = view.span === wholeSpan ? start : clamped(from, start, after(end, -view.span));
}

/**
 * @param {Time} from
 * @param {number} span
 */
export function show(from, span) {
  setWindow(from, span);
  changed("window");
}

/** @param {Time} time */
export const isInView = (time) => time >= view.from && elapsed(view.from, time) <= view.span;

/**
 * @param {number} factor
 * @param {Time | null} around The time that stays in its place. By default it is the cursor, or else the middle.
 */
export function zoom(factor, around = view.cursor) {
  const centre = around !== null && isInView(around) ? around : after(view.from, view.span / 2);
  show(after(centre, -elapsed(view.from, centre) * factor), view.span * factor);
}

/**
 * @param {Time | null} time
 * @param {Row | null} row The event at that time, if one is selected.
 */
export function moveCursor(time, row = null) {
  view.cursor = time === null ? null : clamped(time, start, end);
  view.selected = row;
  if (view.cursor !== null && !isInView(view.cursor)) setWindow(after(view.cursor, -view.span / 2), view.span);
  changed("cursor", "window");
}

/** The place in `view.rows` of the first row that comes after the cursor. */
export function placeAfterCursor() {
  const { selected, cursor } = view;
  if (selected) return firstIndex(view.rows, (row) => row.index > selected.index);
  return cursor === null ? 0 : firstIndex(view.rows, (row) => row.time > cursor);
}

/** @param {1 | -1} direction */
export function step(direction) {
  const next = placeAfterCursor();
  const row = view.rows[direction === 1 ? next : next - (view.selected ? 2 : 1)];
  if (row) moveCursor(row.time, row);
}

/** @param {string} path */
export const passesFilter = (path) => path.toLowerCase().includes(view.filter.trim().toLowerCase());

/** @param {string} filter */
export function setFilter(filter) {
  view.filter = filter;
  view.models = models.filter((model) => passesFilter(model.path));
  const passed = new Set(view.models);
  view.rows = passed.size === models.length ? rows : rows.filter((row) => passed.has(row.model));
  if (view.selected && !passed.has(view.selected.model)) view.selected = null;
  changed("everything");
}
