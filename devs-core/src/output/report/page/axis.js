// The axis of time, which the timeline and the plots share.

import { theme } from "#colours";
import { after, elapsed, multipleAfter } from "#time";
import { isInView, view } from "#view";

/** @import { Time } from "#time" */

export const [LEFT, RIGHT, AXIS_HEIGHT] = [60, 14, 24];

const LETTER = 7.5;

/** The axis, across a box of some width. */
export class Axis {
  /** @param {number} width */
  constructor(width) {
    this.width = width;
    this.right = width - RIGHT;
    this.scale = (this.right - LEFT) / view.span;
  }

  /** @param {Time} time */
  x(time) {
    return LEFT + elapsed(view.from, time) * this.scale;
  }

  /** @param {number} x */
  time(x) {
    return after(view.from, (x - LEFT) / this.scale);
  }

  /** Round times, so far apart that their labels fit. */
  ticks() {
    const digits = Math.log10(Math.abs(Number(view.from)) + view.span);
    const letters = Math.max(digits, 1) + Math.max(0, 2 - Math.log10(view.span));
    const least = Math.max(70, Math.min(letters, 20) * LETTER + 30) / this.scale;
    const decade = 10 ** Math.floor(Math.log10(least));
    const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
    const most = Math.ceil(this.width / 70);
    return Array.from({ length: most }, (_, index) => multipleAfter(view.from, step, index)).filter(isInView);
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawLabels(pen) {
    pen.fillStyle = theme.paper;
    pen.fillRect(0, 0, this.width, AXIS_HEIGHT);
    pen.fillStyle = theme.faint;
    for (const time of this.ticks()) {
      const length = pen.measureText(String(time)).width;
      const x = this.x(time);
      pen.fillText(String(time), Math.max(0, Math.min(x - length / 2, this.width - length)), AXIS_HEIGHT / 2 - 2);
      pen.fillRect(x - 0.5, AXIS_HEIGHT - 5, 1, 5);
    }
  }
}
