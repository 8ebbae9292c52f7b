// Draws the cells of a film as a grid or as a graph, and finds the one under the pointer.

import { theme } from "#colours";
import { penFor } from "#dom";

/** @import { Film, GraphLayout, GridLayout, Layer } from "#film" */

/**
 * @typedef {object} Picture
 * @property {(layer: Layer) => void} draw
 * @property {(x: number, y: number) => number} cellAt Takes shares of the width and the height, and gives -1 for none.
 */

const MOST_NAMED = 40;

/** @param {[number, number, number]} colour */
export const css = (colour) => `rgb(${colour.join(" ")})`;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Film} film
 * @param {GridLayout} layout
 * @returns {Picture}
 */
function grid(canvas, film, { width, height, squares }) {
  const pen = /** @type {CanvasRenderingContext2D} */ (Object.assign(canvas, { width, height }).getContext("2d"));
  // A space of one dimension would be too thin to see, and a tall one too long.
  canvas.style.aspectRatio = String(Math.min(Math.max(width / height, 0.6), 16));
  const image = pen.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  return {
    draw({ palette, keys }) {
      const colours = new Uint32Array(new Uint8Array(palette.flatMap((colour) => [...colour, 255])).buffer);
      const { cells } = film;
      for (let cell = 0; cell < cells.length; cell++) pixels[squares ? squares[cell] : cell] = colours[keys[cells[cell]]];
      pen.putImageData(image, 0, 0);
    },
    cellAt(x, y) {
      const square = Math.floor(y * height) * width + Math.floor(x * width);
      return squares ? squares.indexOf(square) : square < film.cells.length ? square : -1;
    },
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Film} film
 * @param {GraphLayout} layout
 * @returns {Picture}
 */
function graph(canvas, film, { places, edges }) {
  const radius = Math.min(Math.max(0.2 / Math.sqrt(places.length), 0.006), 0.04);
  const margin = places.length <= MOST_NAMED ? 0.11 : 0.03;
  const centres = places.map((place) => place.map((share) => margin + share * (1 - 2 * margin)));
  canvas.className = "graph";
  return {
    draw({ palette, keys }) {
      const size = canvas.parentElement?.clientWidth ?? 0;
      const pen = Object.assign(penFor(canvas, size, size), { strokeStyle: theme.faint, textAlign: "center" });
      pen.beginPath();
      for (const [from, to] of edges) {
        pen.moveTo(centres[from][0] * size, centres[from][1] * size);
        pen.lineTo(centres[to][0] * size, centres[to][1] * size);
      }
      pen.stroke();
      centres.forEach(([x, y], cell) => {
        pen.beginPath();
        pen.arc(x * size, y * size, radius * size, 0, 2 * Math.PI);
        pen.fillStyle = css(palette[keys[film.cells[cell]]]);
        pen.fill();
        pen.stroke();
        pen.fillStyle = theme.ink;
        if (places.length <= MOST_NAMED) pen.fillText(film.stored.names?.[cell] ?? "", x * size, (y + radius) * size + 10, 2 * margin * size);
      });
    },
    cellAt: (x, y) => centres.findIndex((centre) => Math.hypot(centre[0] - x, centre[1] - y) <= 1.3 * radius),
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Film} film
 */
export function pictureOf(canvas, film) {
  const { layout } = film.stored;
  return layout.kind === "grid" ? grid(canvas, film, layout) : graph(canvas, film, layout);
}
