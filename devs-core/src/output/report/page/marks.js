// Draws one lane of the timeline. Only what is in view is drawn, at most once a pixel.

import { LEFT } from "#axis";
import { STATE_INK, colourOf, theme } from "#colours";
import { firstIndex } from "#dom";
import { lastKnown, stateName, wholeText } from "#run";
import { view } from "#view";

/** @import { Axis } from "#axis" */
/** @import { Lane, SpanLane } from "#lanes" */
/** @import { Row, Span } from "#run" */
/** @typedef {{pen: CanvasRenderingContext2D, axis: Axis, y: number}} Place */

export const LANE_HEIGHT = 22;
const MIDDLE = LANE_HEIGHT / 2;

/**
 * Writes the first of `texts` that fits, or else the start of the last.
 * @param {Place} place
 * @param {string[]} texts
 * @param {number} x
 * @param {number} room
 * @param {string} colour
 */
function label({ pen, y }, texts, x, room, colour) {
  if (room < 14) return;
  const fitting = texts.find((text) => text.length * 4 < room && pen.measureText(text).width < room);
  const text = fitting ?? (room > 60 ? `${texts[texts.length - 1].slice(0, room / 8 - 1)}…` : "");
  pen.fillStyle = colour;
  pen.fillText(text, x, y + MIDDLE);
}

/**
 * @param {Place} place
 * @param {number} start
 * @param {number} end
 * @param {string} colour
 * @param {() => string[]} texts
 */
function bar(place, start, end, colour, texts) {
  const from = Math.max(start, LEFT);
  const room = Math.min(end, place.axis.right) - from;
  if (room < 0) return;
  place.pen.fillStyle = colour;
  place.pen.fillRect(from, place.y + 2, Math.max(room - (room > 5 ? 0.7 : 0), 1), LANE_HEIGHT - 4);
  if (room > 20) label(place, texts(), from + 6, room - 10, STATE_INK);
}

/**
 * @param {Place} place
 * @param {number} x
 * @param {string} colour
 */
function diamond({ pen, y }, x, colour) {
  const shape = new Path2D(`M${x} ${y + 3}l5 ${MIDDLE - 3}l-5 ${MIDDLE - 3}l-5 ${3 - MIDDLE}z`);
  Object.assign(pen, { fillStyle: colour, strokeStyle: theme.ink });
  pen.fill(shape);
  pen.stroke(shape);
}

/**
 * The rows of each pixel in view, and the last before.
 * @param {Row[]} track
 * @param {Axis} axis
 */
function pixels(track, axis) {
  const found = [];
  let index = Math.max(0, firstIndex(track, (row) => row.time >= view.from) - 1);
  while (index < track.length) {
    const x = axis.x(track[index].time);
    if (x > axis.right + 0.5) break;
    const next = x < LEFT ? index + 1 : firstIndex(track, (row) => axis.x(row.time) >= Math.floor(x) + 1, index + 1);
    found.push({ x, last: next - 1, count: next - index });
    index = next;
  }
  return found;
}

/**
 * @param {Place} place
 * @param {Row[]} track
 */
function drawStates(place, track) {
  const all = pixels(track, place.axis);
  for (const { x, last } of all) {
    const row = track[last];
    const end = place.axis.x(track[last + 1]?.time ?? lastKnown);
    if (row.kind !== "removed") bar(place, x, end, colourOf(stateName(row)), () => [wholeText(row), stateName(row)]);
  }
  // A state that lasts no time has no bar. Where they crowd, diamonds would hide all else.
  all.forEach(({ x, last, count }, index) => {
    const isCrowded = x - (all[index - 1]?.x ?? -Infinity) < 6;
    const brief = track.slice(last - Math.min(count - 1, 8), last).findLast((row, offset, before) => row.time === (before[offset + 1] ?? track[last]).time);
    if (brief && !isCrowded) diamond(place, x, colourOf(stateName(brief)));
  });
}

/**
 * @param {Place} place
 * @param {Row[]} track
 */
function drawInstants(place, track) {
  const { pen, axis, y } = place;
  const marks = pixels(track, axis).filter(({ x }) => x >= LEFT);
  marks.forEach(({ x, last, count }, index) => {
    const { kind, port, text } = track[last - count + 1];
    const colour = kind === "input" ? theme.line : kind === "output" ? theme.ink : theme.mark;
    const room = (marks[index + 1]?.x ?? axis.width) - x;
    pen.fillStyle = colour;
    pen.fillRect(x - 0.6, y + 4, 1.2, LANE_HEIGHT - 8);
    if (room < 4) return;
    const [tip, base] = kind === "input" ? [y + LANE_HEIGHT - 2, y + LANE_HEIGHT - 8] : [y + 2, y + 8];
    if (kind === "tie") diamond(place, x, colour);
    else pen.fill(new Path2D(`M${x} ${tip}L${x - 3} ${base}H${x + 3}z`));
    const more = count > 1 ? ` (+${count - 1})` : "";
    label(place, [...port === null ? [] : [`${port}: ${text}${more}`], (text === "()" && port ? port : text) + more], x + 7, room - 13, colour);
  });
}

/** What a process does, in few words. Waits for one resource are alike, wherever they are written.
 * @param {Span} span */
export const doing = ({ wants, wait }) => wants.length > 0 ? `waits for ${wants.join(", ")}` : wait;

/**
 * @param {Place} place
 * @param {SpanLane} lane
 */
function drawSpans(place, { spans, resource }) {
  const { axis } = place;
  let index = firstIndex(spans, (span) => span.to >= view.from);
  while (index < spans.length) {
    const span = spans[index];
    const [start, end] = [axis.x(span.from), axis.x(span.to)];
    if (start > axis.right) break;
    bar(place, start, end, colourOf(doing(span)), () => resource === null ? [`${span.name} ${doing(span)}`, span.name] : [span.name]);
    index = firstIndex(spans, (later) => axis.x(later.to) >= Math.floor(end) + 1, index + 1);
  }
}

/**
 * @param {Place} place
 * @param {Lane} lane
 */
export function drawLane(place, lane) {
  const { pen, axis, y } = place;
  if (lane.kind === "spans") {
    drawSpans(place, lane);
  } else if (lane.kind === "track") {
    (lane.track === "state" ? drawStates : drawInstants)(place, lane.model.tracks[lane.track]);
    label(place, [lane.track], 10, LEFT, theme.faint);
  } else {
    pen.fillStyle = lane.isModel ? theme.wash : theme.paper;
    pen.fillRect(0, y + 2, axis.width, LANE_HEIGHT - 3);
    const room = Math.floor(axis.width / 7.5);
    const text = lane.text.length > room ? `…${lane.text.slice(-room)}` : lane.text;
    pen.fillStyle = lane.isModel ? theme.ink : theme.faint;
    pen.fillText(text, lane.isModel ? 4 : 10, y + MIDDLE + 1);
  }
}
