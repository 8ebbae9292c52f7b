// The colours of the theme, and one for each name of a state.

import { element } from "#dom";
import { onChange } from "#view";

/** The colours of the style sheet, which a canvas cannot read by itself. */
export const theme = { paper: "", wash: "", faint: "", ink: "", line: "", mark: "" };

onChange([], () => {
  const probe = document.body.appendChild(element("i"));
  for (const name of /** @type {(keyof typeof theme)[]} */ (Object.keys(theme))) {
    probe.style.color = `var(--${name})`;
    theme[name] = getComputedStyle(probe).color;
  }
  probe.remove();
});

/** States are pale in both themes, and this is the text on them. */
export const STATE_INK = "#1d2430";

const PALETTE = ["#a6c8ec", "#f6c89f", "#c9b8e8", "#9fd8d0", "#e9b7d4", "#d4d9a3", "#c7ccd6", "#d9bfa9"];
const GOLDEN_ANGLE = 137.508;

/** A state that is named after a colour would mislead in any other. */
const colours = new Map([["Green", "#a3d9a5"], ["Yellow", "#f5df87"], ["Amber", "#f5cd70"], ["Red", "#f2a7a0"]]);
let given = 0;

/** @param {string} name */
export function colourOf(name) {
  const known = colours.get(name);
  if (known) return known;
  const colour = PALETTE[given] ?? `hsl(${((200 + given * GOLDEN_ANGLE) % 360).toFixed(1)} 55% ${[66, 73, 63][given % 3]}%)`;
  colours.set(name, colour);
  given++;
  return colour;
}
