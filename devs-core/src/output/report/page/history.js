// Keeps the view in the page's address, for the browser's Back, a reload and a link.

import { rows, start } from "#run";
import { typedTime } from "#time";
import { moveCursor, setFilter, show, view, wholeSpan } from "#view";

/** @typedef {"filter" | "step" | "window" | "cursor"} Action */

/** Browsers refuse more than a few writes a second. */
const PAUSE = 350;

/** @type {Action | null} */
let lastAction = null;
let timer = 0;

function address() {
  const fields = new URLSearchParams();
  if (view.filter) fields.set("filter", view.filter);
  if (view.span < wholeSpan) {
    fields.set("from", String(view.from));
    fields.set("span", String(view.span));
  }
  if (view.cursor !== null) fields.set("time", String(view.cursor));
  if (view.selected) fields.set("event", String(view.selected.index));
  return `#${fields}`;
}

/**
 * A series of actions of one kind is one entry in the history.
 * @param {Action} action
 * @param {boolean} isRapid Whether more are about to follow, as in a drag.
 */
export function remember(action, isRapid = false) {
  clearTimeout(timer);
  if (address() === (location.hash || "#")) return;
  if (isRapid && action === lastAction) {
    timer = setTimeout(() => remember(action), PAUSE);
    return;
  }
  const method = action === lastAction ? "replaceState" : "pushState";
  lastAction = action;
  history[method](null, "", address());
}

/** Shows what the address says. */
export function recall() {
  clearTimeout(timer);
  lastAction = null;
  const fields = new URLSearchParams(location.hash.slice(1));
  const time = (/** @type {string} */ name) => typedTime(fields.get(name) ?? "", start);
  const row = rows[Number(fields.get("event") ?? -1)] ?? null;
  setFilter(fields.get("filter") ?? "");
  moveCursor(row?.time ?? time("time"), row);
  show(time("from") ?? start, Number(fields.get("span")) || wholeSpan);
}
