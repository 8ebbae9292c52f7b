// The buttons, the boxes and the keys.

import { byId, firstIndex } from "#dom";
import { remember } from "#history";
import { end, start } from "#run";
import { after, typedTime } from "#time";
import { changed, moveCursor, onChange, setFilter, show, step, view, wholeSpan, zoom } from "#view";

/** @import { Action } from "#history" */
/** @typedef {[Action, () => void]} Command */

const filter = byId("filter", HTMLInputElement);
const time = byId("time", HTMLInputElement);
const position = byId("position", HTMLOutputElement);
const themeButton = byId("theme", HTMLButtonElement);

/** @type {Record<string, Command>} By the ids of their buttons. */
const BUTTONS = {
  back: ["step", () => step(-1)],
  forward: ["step", () => step(1)],
  "zoom-in": ["window", () => zoom(0.5)],
  "zoom-out": ["window", () => zoom(2)],
  "zoom-all": ["window", () => show(start, wholeSpan)],
};

/** @type {Record<string, Command | undefined>} */
const KEYS = {
  ArrowLeft: BUTTONS.back,
  ArrowRight: BUTTONS.forward,
  "Shift+ArrowLeft": ["window", () => show(after(view.from, -view.span / 4), view.span)],
  "Shift+ArrowRight": ["window", () => show(after(view.from, view.span / 4), view.span)],
  "+": BUTTONS["zoom-in"],
  "=": BUTTONS["zoom-in"],
  "-": BUTTONS["zoom-out"],
  0: BUTTONS["zoom-all"],
  g: ["cursor", () => time.focus()],
  "/": ["filter", () => filter.focus()],
};

/** @param {Command} command */
function obey([action, act], isRapid = false) {
  act();
  remember(action, isRapid);
}

for (const [id, command] of Object.entries(BUTTONS)) byId(id, HTMLButtonElement).onclick = () => obey(command);

filter.oninput = () => obey(["filter", () => setFilter(filter.value)]);

byId("go", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const wanted = typedTime(time.value, start);
  const isValid = wanted !== null && wanted >= start && wanted <= end;
  time.ariaInvalid = String(!isValid);
  if (isValid) {
    time.blur();
    obey(["cursor", () => moveCursor(wanted)]);
  } else {
    position.value = `Give a time from ${start} to ${end}, such as ${after(start, wholeSpan / 2)}.`;
  }
};

addEventListener("keydown", (event) => {
  const { key, target, shiftKey, ctrlKey, metaKey, altKey, repeat } = event;
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
    if (key === "Escape" || (key === "Enter" && target === filter)) target.blur();
    return;
  }
  const command = KEYS[shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key.length === 1 ? key.toLowerCase() : key];
  if (!command || ctrlKey || metaKey || altKey) return;
  event.preventDefault();
  obey(command, repeat);
});

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.style.colorScheme = isDark ? "dark" : "light";
  themeButton.ariaPressed = String(isDark);
  changed("everything");
}

const system = matchMedia("(prefers-color-scheme: dark)");
themeButton.ariaPressed = String(system.matches);
themeButton.onclick = () => setTheme(themeButton.ariaPressed !== "true");
system.onchange = () => setTheme(system.matches);

function describeCursor() {
  const { cursor, selected, rows } = view;
  if (view.models.length === 0) return "No model has this in its path.";
  if (cursor === null) return "Click to set the cursor, drag to pan, and press + or − to zoom. The arrow keys step through the events.";
  if (!selected) return `Time ${cursor}`;
  const first = firstIndex(rows, (row) => row.time >= cursor);
  const [place, total] = [firstIndex(rows, (row) => row.index > selected.index), firstIndex(rows, (row) => row.time > cursor)].map((index) => index - first);
  return `Time ${cursor}, step ${selected.step}: event ${place} of ${total} at this time, ${selected.kind} of ${selected.model.path}: ${selected.text}`;
}

onChange(["cursor"], () => {
  position.value = describeCursor();
  if (filter.value !== view.filter) filter.value = view.filter;
});
