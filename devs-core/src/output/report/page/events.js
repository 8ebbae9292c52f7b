// The table of events. Only the rows in view exist.

import { byId, element, reveal } from "#dom";
import { remember } from "#history";
import { wholeText } from "#run";
import { moveCursor, onChange, placeAfterCursor, view } from "#view";

/** @import { Row } from "#run" */

const ROWS_IN_VIEW = 14;

const box = byId("events", HTMLElement);
const room = byId("events-room", HTMLElement);
let rowHeight = 22;

/**
 * @param {Row} row
 * @param {number} place
 */
function lineOf(row, place) {
  const next = row.state === null ? "" : row.next ?? "∞";
  const texts = [row.time, row.step, row.model.path, row.kind, row.port ?? "", wholeText(row), next].map(String);
  const className = `row ${row === view.selected ? "selected" : row.step % 2 ? "odd" : ""}`;
  const cells = texts.map((text) => element("span", { role: "cell", title: text }, text));
  const line = element("div", { className, role: "row", ariaRowIndex: String(place + 2) }, ...cells);
  line.style.top = `${place * rowHeight}px`;
  line.onclick = () => {
    moveCursor(row.time, row);
    remember("step");
  };
  return line;
}

function draw() {
  const first = Math.floor(box.scrollTop / rowHeight);
  room.replaceChildren(...view.rows.slice(first, first + ROWS_IN_VIEW).map((row, offset) => lineOf(row, first + offset)));
}

onChange([], () => {
  rowHeight = document.querySelector(".heading")?.clientHeight ?? rowHeight;
  room.style.height = `${view.rows.length * rowHeight}px`;
  byId("events-table", HTMLElement).ariaRowCount = String(view.rows.length + 1);
});

onChange(["cursor"], () => {
  const { cursor, selected } = view;
  const place = Math.max(0, placeAfterCursor() - 1);
  if (cursor !== null) reveal(box, place * rowHeight, (place + (selected ? 1 : 3)) * rowHeight);
  // A cell of the table may be too narrow for the whole text.
  byId("detail", HTMLElement).textContent = selected ? selected.text : "";
  draw();
});

box.onscroll = draw;
