// The states of a space's cells, frame by frame.

import { firstIndex } from "#dom";
import { timeOf } from "#run";

/** @import { Time } from "#time" */

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {[number, number, number][]} palette
 * @property {number[]} keys For each state, its place in the palette.
 * @property {{labels?: string[], range?: [number, number]}} legend
 *
 * @typedef {{kind: "grid", width: number, height: number, squares: number[] | null}} GridLayout
 * @typedef {{kind: "graph", places: [number, number][], edges: [number, number][]}} GraphLayout
 *
 * @typedef {object} StoredFilm
 * @property {string} path
 * @property {number} cells
 * @property {number[] | null} sides
 * @property {string[] | null} names
 * @property {GridLayout | GraphLayout} layout
 * @property {string[]} states
 * @property {Layer[]} layers
 * @property {boolean} isRounded
 * @property {boolean} isThinned
 * @property {string[]} times
 * @property {string} frames The file `map/stored.rs` has their form.
 */

export class Film {
  /** The one that `cells` shows. */
  frame = -1;
  #read = 0;
  #bytes;

  /** @param {StoredFilm} stored */
  constructor(stored) {
    this.stored = stored;
    this.times = stored.times.map(timeOf);
    /** The number of each cell's state. */
    this.cells = new Uint16Array(stored.cells);
    this.#bytes = atob(stored.frames);
  }

  /** @param {Time} time */
  frameAt(time) {
    return Math.max(0, firstIndex(this.times, (its) => its > time) - 1);
  }

  /** @param {number} frame */
  seek(frame) {
    if (frame < this.frame) [this.frame, this.#read] = [-1, 0];
    for (; this.frame < frame; this.frame++) {
      for (let [changes, cell] = [this.#number(), 0]; changes > 0; changes--) {
        cell += this.#number();
        this.cells[cell] = this.#number();
      }
    }
  }

  /** @param {number} cell */
  describe(cell) {
    const { names, sides, states } = this.stored;
    const position = sides?.map((side, axis) => Math.floor(cell / sides.slice(0, axis).reduce((size, other) => size * other, 1)) % side);
    return `${names?.[cell] ?? `[${position?.join(", ")}]`}\n${states[this.cells[cell]]}`;
  }

  #number() {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes.charCodeAt(this.#read++);
      number |= (byte & 127) << shift;
      if (byte < 128) return number;
    }
  }
}
