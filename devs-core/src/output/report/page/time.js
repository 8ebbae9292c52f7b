// Times are numbers, or BigInts in a run of `Ticks`. Only their differences are rounded.

/** @typedef {number | bigint} Time */

/**
 * @param {Time} from
 * @param {Time} to
 */
export const elapsed = (from, to) => typeof from === "bigint" ? Number(BigInt(to) - from) : Number(to) - from;

/**
 * @param {Time} time
 * @param {number} duration
 * @returns {Time}
 */
export const after = (time, duration) => typeof time === "bigint" ? time + BigInt(Math.round(duration)) : time + duration;

/**
 * @param {Time} time
 * @param {Time} low
 * @param {Time} high
 */
export const clamped = (time, low, high) => time < low ? low : time > high ? high : time;

/**
 * A time that a reader has typed, in the base of `like`.
 * @param {string} text
 * @param {Time} like
 * @returns {Time | null}
 */
export function typedTime(text, like) {
  const plain = text.replace(/[\s_]/g, "");
  const number = Number(plain);
  if (plain === "" || !Number.isFinite(number)) return null;
  if (typeof like === "number") return number;
  return BigInt(/^[+-]?\d+$/.test(plain) ? plain : Math.round(number));
}

/**
 * The first multiple of `step` that is not before `time`, and `index` steps more.
 * @param {Time} time
 * @param {number} step
 * @param {number} index
 * @returns {Time}
 */
export function multipleAfter(time, step, index) {
  if (typeof time === "number") return Number(((Math.ceil(time / step) + index) * step).toPrecision(15));
  const whole = BigInt(Math.max(1, Math.round(step)));
  return ((time + whole - 1n) / whole + BigInt(index)) * whole;
}

/** For a label, where the last digits of a float would only distract.
 * @param {Time} time */
export const short = (time) => String(typeof time === "bigint" ? time : Number(time.toPrecision(7)));
