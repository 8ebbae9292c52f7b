// Each model's transitions, and its time in each state.

import { colourOf } from "#colours";
import { byId, count, element, key, rounded, swatch } from "#dom";
import { onChange, view } from "#view";

/** @import { Model } from "#run" */

const MOST_ROWS = 200;
const MOST_STATES = 24;

/** @param {Model} model */
function timeInStates({ states, spans }) {
  if (spans.length > 0) return element("td", { className: "faint" }, "See its processes in the timeline.");
  const total = states.reduce((sum, [, time]) => sum + time, 0);
  const shown = states.length > MOST_STATES ? states.toSorted((one, other) => other[1] - one[1]).slice(0, MOST_STATES) : states;
  const parts = shown.map(([name, time]) => {
    const part = swatch(colourOf(name));
    part.style.width = `${total && 100 * time / total}%`;
    return part;
  });
  const keys = shown.map(([name, time]) => key(colourOf(name), `${name} ${rounded(time)}${total ? ` (${(100 * time / total).toFixed(1)}%)` : ""}`));
  if (states.length > shown.length) keys.push(element("li", {}, `and ${count(states.length - shown.length)} more`));
  return element("td", {}, element("div", { className: "bar" }, ...parts), element("ul", { className: "keys" }, ...keys));
}

onChange([], () => {
  const atomics = view.models.filter((model) => model.atomic);
  const rows = atomics.slice(0, MOST_ROWS).map((model) => {
    const texts = [model.path, ...[model.internal, model.external, model.confluent].map(count)];
    return element("tr", {}, ...texts.map((text) => element("td", {}, text)), timeInStates(model));
  });
  if (atomics.length > MOST_ROWS) {
    rows.push(element("tr", {}, element("td", { colSpan: 5 }, `${count(atomics.length - MOST_ROWS)} more: filter to see them`)));
  }
  byId("summary", HTMLTableElement).tBodies[0].replaceChildren(...rows);
});
