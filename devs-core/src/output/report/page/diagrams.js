// Marks in the diagrams what holds at the cursor, among the models that pass the filter.

import { count, firstIndex, listOf } from "#dom";
import { lastKnown, models } from "#run";
import { onChange, view } from "#view";

/** @import { Model } from "#run" */

const LETTER = 6.7;

/** The models by their paths without indices, as a diagram knows them. @type {Map<string, Model[]>} */
const byField = new Map();
const fieldOf = (/** @type {Model} */ { path }) => path.replace(/\[\d+\]/g, "");
for (const model of models) listOf(byField, fieldOf(model)).push(model);

/**
 * The number of the state that `model` is in at the cursor, if it has one.
 * @param {Model} model
 */
function stateOf({ tracks }) {
  const { cursor, selected } = view;
  if (cursor === null || cursor > lastKnown) return null;
  const next = firstIndex(tracks.state, (row) => selected ? row.index > selected.index : row.time > cursor);
  return tracks.state[next - 1]?.state ?? null;
}

/**
 * As in "Green", or "3 Busy, 1 Idle".
 * @param {Model[]} members
 */
function statesOf(members) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const model of members) {
    const state = stateOf(model);
    const [name] = state === null || model.spans.length > 0 ? [] : model.states[state];
    if (name && name !== "many states") counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, number]) => members.length > 1 ? `${count(number)} ${name}` : name).join(", ");
}

/**
 * @param {SVGGElement} node
 * @param {string} text
 * @param {boolean} isMarked
 */
function mark(node, text, isMarked) {
  const [box, line] = [node.querySelector("rect"), node.querySelector(".now")];
  const room = Math.floor((box?.width.baseVal.value ?? 0) / LETTER);
  if (line) line.textContent = text.length > room ? `${text.slice(0, room - 1)}…` : text;
  node.classList.toggle("marked", isMarked);
}

/**
 * @param {Element} figure
 * @param {Model[]} instances
 */
function markFigure(figure, instances) {
  const { cursor, selected } = view;
  const states = instances.map(stateOf);
  const spans = instances.flatMap((model) => model.spans.filter(({ from, to, isOpen }) => cursor !== null && from <= cursor && (isOpen || cursor < to)));
  const fields = [...new Set(instances.map(fieldOf))];
  for (const node of figure.querySelectorAll("g")) {
    const { state, component, process, wait } = node.dataset;
    if (component !== undefined) {
      const members = fields.flatMap((field) => byField.get(component ? `${field}.${component}` : field) ?? []);
      mark(node, statesOf(members), selected !== null && members.includes(selected.model));
    } else if (state !== undefined) {
      const number = states.filter((its) => its === Number(state)).length;
      mark(node, number === 0 ? "" : instances.length > 1 ? `${count(number)} now` : "now", number > 0);
    } else if (process !== undefined) {
      const number = spans.filter((span) => span.process === process && span.wait === wait).length;
      mark(node, number === 0 ? "" : `${count(number)} now`, number > 0);
    }
  }
}

onChange(["cursor"], () => {
  document.querySelectorAll("#diagrams figure").forEach((figure, diagram) => {
    markFigure(figure, view.models.filter((model) => model.diagram === diagram));
  });
});
