// The run's data, and what the reader has chosen of it.

const byId = (id) => document.getElementById(id);
const run = JSON.parse(byId("run").textContent);
const events = JSON.parse(byId("rows").textContent).map(([when, step, model, kind, port, text, next, state]) => (
  { when, time: Number(when), step, model: run.models[model], kind, port, text, next, state }
));

for (const model of run.models) model.rows = { X: [], S: [], Y: [] };
for (const event of events) event.model.rows[{ input: "X", output: "Y" }[event.kind] ?? "S"].push(event);

// Where events were left out, the timeline ends with the last that is known.
const whole = [Number(run.start), run.leftOut.events ? events.at(-1).time : Number(run.end)];
const view = { from: 0, to: 1, models: run.models, events, selected: -1 };

const count = (number) => number.toLocaleString("en");
const rounded = (number) => String(Number(number.toPrecision(6)));

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** The first index at which `isPast` holds, in a list that is sorted by it. */
function firstIndex(list, isPast) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(list[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

const PALETTE = ["#a6c8ec", "#f6c89f", "#c9b8e8", "#9fd8d0", "#e9b7d4", "#d4d9a3", "#c7ccd6", "#d9bfa9"];
const COLOURS = new Map([["Green", "#a3d9a5"], ["Yellow", "#f5df87"], ["Red", "#f2a7a0"]]);

/** A state that is named after a colour would mislead in any other. */
const colourOf = (model, state) => COLOURS.get(model.states[state][0]) ?? PALETTE[state % PALETTE.length];
