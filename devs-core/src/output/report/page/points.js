// Reads a plot: its value at a time, its peak, and the points that are worth drawing.

import { firstIndex } from "#dom";
import { end } from "#run";
import { elapsed } from "#time";
import { view } from "#view";

/** @import { Plot } from "#run" */
/** @import { Time } from "#time" */

/**
 * For a port it is that of the last message.
 * @param {Plot} plot
 * @param {Time} time
 */
export function valueAt({ kind, times, values }, time) {
  const next = firstIndex(times, (its) => its > time);
  const [before, after] = [values[next - 1] ?? null, values[next] ?? null];
  if (kind !== "curve" || before === null || after === null) return before;
  return before + (after - before) * elapsed(times[next - 1], time) / elapsed(times[next - 1], times[next]);
}

/**
 * The highest value, where it first occurs.
 * @param {Plot} plot
 */
export function peakOf({ times, values }) {
  /** @type {{time: Time, value: number} | null} */
  let peak = null;
  for (const [index, value] of values.entries()) {
    if (value !== null && (peak === null || value > peak.value)) peak = { time: times[index], value };
  }
  return peak;
}

/**
 * The first, lowest, highest and last point of each pixel, with times that count from the start of the view.
 * @param {Plot} plot
 * @param {number} pixels
 * @returns {[number[], (number | null)[]]}
 */
export function pointsInView(plot, pixels) {
  const { kind, times, values } = plot;
  /** @type {[number[], (number | null)[]]} */
  const [xs, ys] = [[], []];
  const offset = (/** @type {Time} */ time) => elapsed(view.from, time);
  const last = firstIndex(times, (time) => offset(time) > view.span);
  let first = firstIndex(times, (time) => time >= view.from);
  if (kind !== "messages" && first > 0) {
    xs.push(0);
    ys.push(times[first] === view.from ? values[first - 1] : valueAt(plot, view.from));
  }
  while (first < last) {
    const edge = (Math.floor(offset(times[first]) / view.span * pixels) + 1) * view.span / pixels;
    const next = Math.min(last, firstIndex(times, (time) => offset(time) >= edge, first + 1));
    let [low, high] = [first, first];
    for (let index = first + 1; index < next; index++) {
      if ((values[index] ?? Infinity) < (values[low] ?? Infinity)) low = index;
      if ((values[index] ?? -Infinity) > (values[high] ?? -Infinity)) high = index;
    }
    for (const index of new Set([first, Math.min(low, high), Math.max(low, high), next - 1])) {
      xs.push(offset(times[index]));
      ys.push(values[index]);
    }
    first = next;
  }
  if (kind !== "messages" && last > 0) {
    const [before, after] = [values[last - 1], values[last] ?? null];
    const right = Math.min(view.span, offset(end));
    const share = kind === "curve" && after !== null ? (right - offset(times[last - 1])) / elapsed(times[last - 1], times[last]) : 0;
    xs.push(right);
    ys.push(before === null ? null : before + share * ((after ?? before) - before));
  }
  return [xs, ys];
}
