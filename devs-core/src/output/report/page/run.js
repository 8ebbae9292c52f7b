// The run's data, as the library has written it.

import { byId } from "#dom";

/** @import { Time } from "#time" */

/**
 * @typedef {"input" | "output" | "initial" | "internal" | "external" | "confluent" | "removed" | "tie"} Kind
 * @typedef {"in" | "state" | "out" | "ties"} Track
 *
 * @typedef {object} Summary
 * @property {string} path
 * @property {boolean} atomic
 * @property {boolean} inputs
 * @property {boolean} outputs
 * @property {number} internal
 * @property {number} external
 * @property {number} confluent
 * @property {[string, number][]} states Each name, with the time spent in it.
 *
 * @typedef {Summary & {diagram: number | null, tracks: Record<Track, Row[]>, spans: Span[]}} Model
 *
 * @typedef {object} Row
 * @property {number} index
 * @property {Time} time
 * @property {number} step
 * @property {Model} model
 * @property {Kind} kind
 * @property {string | null} port
 * @property {string} text
 * @property {string | null} next
 * @property {number | null} state
 *
 * @typedef {object} Span One process at one wait.
 * @property {string} process
 * @property {string} name
 * @property {string} wait
 * @property {string[]} holds
 * @property {string[]} wants
 * @property {Time} from
 * @property {Time} to
 * @property {boolean} isOpen Whether it lasts beyond the run.
 *
 * @typedef {object} Plot
 * @property {Model} model
 * @property {string} name
 * @property {"steps" | "curve" | "messages"} kind
 * @property {boolean} isThinned
 * @property {Time[]} times
 * @property {(number | null)[]} values
 *
 * @typedef {object} Facts
 * @property {string} formalism
 * @property {boolean} hasTicks
 * @property {string} start
 * @property {string} end
 * @property {boolean} isLate
 * @property {string[]} only
 * @property {number} transitions
 * @property {number} events
 * @property {Summary[]} models
 * @property {(number | null)[]} diagrams
 * @property {{models: number, events: number, diagrams: number, maps: number, plots: boolean, processesFrom: string | null}} leftOut
 */

/** @param {string} id */
export const stored = (id) => JSON.parse(byId(id, HTMLScriptElement).text);

/** @type {Facts} */
export const run = stored("run");

/** @type {(text: string) => Time} */
export const timeOf = run.hasTicks ? (text) => BigInt(text) : (text) => Number(text.replace("inf", "Infinity"));

export const end = timeOf(run.end);
export const hasStarted = timeOf(run.start) <= end;
export const start = hasStarted ? timeOf(run.start) : end;

/** @type {Model[]} */
export const models = run.models.map((summary, number) => (
  { ...summary, diagram: run.diagrams[number], tracks: { in: [], state: [], out: [], ties: [] }, spans: [] }
));

/**
 * @param {Row} row
 * @returns {Track}
 */
export const trackOf = ({ kind }) => kind === "input" ? "in" : kind === "output" ? "out" : kind === "tie" ? "ties" : "state";

/** @type {[string, number, number, Kind, string | null, string, string | null, number | null][]} */
const storedRows = stored("rows");
/** @type {Row[]} The countless states of a model have become one since its first rows were written. */
export const rows = storedRows.map(([time, step, model, kind, port, text, next, state], index) => (
  { index, time: timeOf(time), step, model: models[model], kind, port, text, next, state: state && Math.min(state, models[model].states.length - 1) }
));
for (const row of rows) row.model.tracks[trackOf(row)].push(row);

/** @param {Row} row */
export const stateName = ({ model, state }) => state === null ? "" : model.states[state][0];

/** The text of a row, with the variant in front if it lies within a struct, where it would be cut off.
 * @param {Row} row */
export function wholeText(row) {
  const name = stateName(row);
  return /^\w+$/.test(name) && !row.text.startsWith(name) ? `${name}: ${row.text}` : row.text;
}

/** The rows tell nothing of what came after this. */
export const lastKnown = run.leftOut.events > 0 ? rows[rows.length - 1].time : end;

/** @type {[number, string, number, string, string[], string[], string, string | null][]} */
const storedSpans = stored("spans");
for (const [model, process, number, wait, holds, wants, from, to] of storedSpans) {
  const name = `${process}#${number}`;
  models[model].spans.push({ process, name, wait, holds, wants, from: timeOf(from), to: to === null ? end : timeOf(to), isOpen: to === null });
}

/** @type {(Omit<Plot, "model" | "times"> & {model: number, times: string[]})[]} */
const storedPlots = stored("plots");
/** @type {Plot[]} */
export const plots = storedPlots.map((plot) => ({ ...plot, model: models[plot.model], times: plot.times.map(timeOf) }));
