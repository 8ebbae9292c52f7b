// Starts the page. Each part draws itself when the view changes, in the order of these imports.

import "#colours";
import "#about";
import "#controls";
import "#maps";
import "#charts";
import "#timeline";
import "#events";
import "#diagrams";
import "#summary";
import { recall } from "#history";
import { changed } from "#view";

recall();
addEventListener("popstate", recall);

// A phone changes the height as it scrolls, and that needs no new drawing.
let width = document.body.clientWidth;
new ResizeObserver(() => {
  if (width === document.body.clientWidth) return;
  width = document.body.clientWidth;
  changed("everything");
}).observe(document.body);
