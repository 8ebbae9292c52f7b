// Which lanes the timeline has.

import { listOf } from "#dom";
import { films } from "#maps";

/** @import { Model, Span, Track } from "#run" */

/**
 * @typedef {{kind: "heading", text: string, isModel: boolean}} Heading
 * @typedef {{kind: "track", model: Model, track: Track}} TrackLane
 * @typedef {{kind: "spans", model: Model, spans: Span[], resource: string | null}} SpanLane Its spans do not overlap.
 * @typedef {Heading | TrackLane | SpanLane} Lane
 */

const MOST_LANES_IN_GROUP = 12;

/** @type {Map<Model, Lane[]>} */
const known = new Map();

/**
 * Each process stays in the first lane that is free when it comes.
 * @param {Model} model
 * @param {string} title
 * @param {Span[][]} stays Each is the spans of one process, without a gap.
 * @param {string | null} resource
 * @returns {Lane[]}
 */
function packed(model, title, stays, resource) {
  /** @type {Span[][]} */
  const lanes = [];
  let hidden = 0;
  for (const stay of stays) {
    const free = lanes.find((lane) => !lane[lane.length - 1].isOpen && lane[lane.length - 1].to <= stay[0].from);
    if (free) for (const span of stay) free.push(span);
    else if (lanes.length < MOST_LANES_IN_GROUP) lanes.push([...stay]);
    else hidden++;
  }
  const text = hidden > 0 ? `${title} (${hidden} more found no free lane)` : title;
  return [{ kind: "heading", text, isModel: false }, ...lanes.map((spans) => ({ kind: /** @type {const} */ ("spans"), model, spans, resource }))];
}

/**
 * A group of lanes for each kind of process, and one for the holders of each resource.
 * @param {Model} model
 */
function processLanes(model) {
  /** @type {Map<string, Span[][]>} */
  const lives = new Map();
  /** @type {Map<string, Span[][]>} */
  const holdings = new Map();
  /** @type {Map<string, {life: Span[], holding: Map<string, Span[]>}>} */
  const processes = new Map();
  for (const span of model.spans) {
    /** @type {{life: Span[], holding: Map<string, Span[]>}} */
    const process = processes.get(span.name) ?? { life: [], holding: new Map() };
    processes.set(span.name, process);
    if (process.life.push(span) === 1) listOf(lives, span.process).push(process.life);
    process.holding = new Map(span.holds.map((resource) => [resource, process.holding.get(resource) ?? []]));
    for (const [resource, stay] of process.holding) {
      if (stay.push(span) === 1) listOf(holdings, resource).push(stay);
    }
  }
  return [
    ...[...holdings].flatMap(([resource, stays]) => packed(model, `holders of ${resource}`, stays, resource)),
    ...[...lives].flatMap(([process, stays]) => packed(model, `process ${process}`, stays, null)),
  ];
}

/** A cell of a graph has a name besides its path.
 * @param {Model} model */
function titleOf({ path }) {
  const [, space, index] = /^(.*)\.cells\[(\d+)\]$/.exec(path) ?? [];
  const name = films.find((film) => film.path === space)?.names?.[Number(index)];
  return name ? `${path}: ${name}` : path;
}

/**
 * @param {Model} model
 * @returns {Lane[]}
 */
function ownLanes(model) {
  /** @type {[Track, boolean][]} */
  const tracks = [["ties", model.tracks.ties.length > 0], ["in", model.inputs], ["state", model.atomic && model.spans.length === 0], ["out", model.outputs]];
  /** @type {Lane[]} */
  const lanes = tracks.filter(([, isShown]) => isShown).map(([track]) => ({ kind: "track", model, track }));
  lanes.push(...processLanes(model));
  return lanes.length > 0 ? [{ kind: "heading", text: titleOf(model), isModel: true }, ...lanes] : [];
}

/** @param {Model} model */
export function lanesOf(model) {
  const lanes = known.get(model) ?? ownLanes(model);
  known.set(model, lanes);
  return lanes;
}
