// A map of each cell space, with its legend and its player. It shows the time of the cursor, or else the end.

import { byId, count, element, key, rounded, showTip, swatch } from "#dom";
import { Film } from "#film";
import { remember } from "#history";
import { css, pictureOf } from "#pictures";
import { end, stored } from "#run";
import { short } from "#time";
import { moveCursor, onChange, passesFilter, view } from "#view";

/** @import { Layer, StoredFilm } from "#film" */

const MOST_KEYS = 24;
/** Playing takes at most so many pictures, each of so many milliseconds. */
const [MOST_PICTURES, PICTURE_TIME] = [120, 100];

/**
 * @param {Film} film
 * @param {Layer} layer
 */
function legendOf(film, { name, palette, keys, legend: { labels = [], range } }) {
  if (range) {
    const shades = palette.slice(0, -1).filter((_, shade) => shade % 31 === 0).map(css);
    const scale = Object.assign(swatch(`linear-gradient(to right, ${shades.join(", ")})`), { className: "scale" });
    return [element("li", {}, `${name}: ${rounded(range[0])}`, scale, rounded(range[1]))];
  }
  const counts = new Uint32Array(palette.length);
  for (let cell = 0; cell < film.cells.length; cell++) counts[keys[film.cells[cell]]]++;
  const every = Math.ceil(labels.length / MOST_KEYS);
  return labels.flatMap((label, place) => place % every === 0 ? [key(css(palette[place]), `${label}: ${count(counts[place])}`)] : []);
}

/**
 * A button that plays the film, and a slider. Both move the cursor.
 * @param {Film} film
 */
function playerOf(film) {
  const last = film.times.length - 1;
  const slider = element("input", { type: "range", min: "0", max: String(last), ariaLabel: `Time of ${film.stored.path}` });
  const button = element("button", {}, "Play");
  let timer = 0;

  /** @param {number} frame */
  function goTo(frame) {
    moveCursor(film.times[Math.min(frame, last)]);
    remember("cursor", true);
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Play";
  }

  button.onclick = () => {
    if (timer) return pause();
    let frame = film.frame === last ? 0 : film.frame;
    goTo(frame);
    button.textContent = "Pause";
    timer = setInterval(() => {
      goTo(frame += Math.ceil(last / MOST_PICTURES));
      if (frame >= last) pause();
    }, PICTURE_TIME);
  };
  slider.oninput = () => {
    pause();
    goTo(slider.valueAsNumber);
  };
  return { slider, player: element("div", { className: "player" }, button, slider) };
}

/** @param {Film} film */
function addMap(film) {
  const { path, layers, isRounded, isThinned, names, layout } = film.stored;
  const canvas = element("canvas", { role: "img", ariaLabel: `Map of ${path}` });
  const [caption, legend] = [element("figcaption"), element("ul", { className: "keys", ariaLabel: `Legend of ${path}` })];
  const choice = element("select", { ariaLabel: `Colour ${path} by`, hidden: layers.length < 2 }, ...layers.map(({ name }) => element("option", {}, name)));
  const { slider, player } = playerOf(film);
  player.append(choice);
  const remarks = [
    isThinned && "Not every instant has a frame.",
    isRounded && "There are so many states that the numbers in some are rounded.",
    names && layout.kind === "grid" && !layout.squares && "The graph is too large to draw, so its cells stand in rows.",
  ].filter(Boolean).join(" ");
  const figure = element("figure", { className: "map" }, caption, canvas, player, legend, element("div", { className: "faint" }, remarks));
  byId("maps", HTMLElement).append(figure);
  const picture = pictureOf(canvas, film);

  function draw() {
    film.seek(film.frameAt(view.cursor ?? end));
    const time = short(film.times[film.frame]);
    caption.textContent = `${path} at time ${time}`;
    Object.assign(slider, { value: film.frame, ariaValueText: time });
    picture.draw(layers[choice.selectedIndex]);
    legend.replaceChildren(...legendOf(film, layers[choice.selectedIndex]));
  }

  choice.onchange = draw;
  canvas.onpointermove = (event) => {
    const cell = picture.cellAt(event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight);
    showTip(cell < 0 ? "" : film.describe(cell), event);
  };
  canvas.onpointerleave = () => showTip("");
  onChange([], () => {
    figure.hidden = !passesFilter(path);
    draw();
  });
  onChange(["cursor"], () => film.frameAt(view.cursor ?? end) !== film.frame && draw());
}

/** @type {StoredFilm[]} */
export const films = stored("films");

onChange([], () => {
  byId("maps-section", HTMLElement).hidden = !films.some(({ path }) => passesFilter(path));
});
for (const film of films) addMap(new Film(film));
