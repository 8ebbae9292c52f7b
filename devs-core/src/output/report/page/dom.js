// Small helpers for elements, numbers and sorted lists.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * A string among the children becomes text, and never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} background */
export function swatch(background) {
  const made = element("i");
  made.style.background = background;
  return made;
}

/** An entry of a legend.
 * @param {string} colour
 * @param {string} text */
export const key = (colour, text) => element("li", {}, swatch(colour), text);

/**
 * Gives a canvas its size, and a pen that counts in the page's pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function penFor(canvas, width, height) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return Object.assign(pen, { font: "12px system-ui, sans-serif", textBaseline: "middle", textAlign: "left" });
}

/**
 * Shows `text` beside the pointer, or nothing if it is empty.
 * @param {string} text
 * @param {{clientX: number, clientY: number}} pointer
 */
export function showTip(text, { clientX, clientY } = { clientX: 0, clientY: 0 }) {
  const tip = Object.assign(byId("tip", HTMLElement), { textContent: text, hidden: text === "" });
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(clientX + 12, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${clientY + tip.offsetHeight + 16 > innerHeight ? clientY - tip.offsetHeight - 8 : clientY + 16}px`;
}

/**
 * Scrolls `box`, and not the page, until a stretch of its content shows.
 * @param {HTMLElement} box
 * @param {number} top
 * @param {number} bottom
 */
export function reveal(box, top, bottom) {
  box.scrollTop = Math.min(Math.max(box.scrollTop, bottom - box.clientHeight), top);
}

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");

/** @param {number} number */
export const rounded = (number) => String(Number.isSafeInteger(number) ? number : Number(number.toPrecision(6)));

/**
 * The first index at which `isPast` holds, in a list that is sorted by it.
 * @template T
 * @param {ArrayLike<T>} list
 * @param {(item: T) => boolean} isPast
 */
export function firstIndex(list, isPast, low = 0) {
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(list[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The list that `map` has for `name`, which is made if need be.
 * @template K, V
 * @param {Map<K, V[]>} map
 * @param {K} name
 */
export function listOf(map, name) {
  const list = map.get(name) ?? [];
  map.set(name, list);
  return list;
}
