// Dragging, zooming, hovering and clicking, on anything that has the axis of time.

import { Axis, LEFT } from "#axis";
import { showTip } from "#dom";
import { remember } from "#history";
import { after } from "#time";
import { changed, moveCursor, show, view, zoom } from "#view";

/** @import { Row } from "#run" */
/** @import { Time } from "#time" */

/** A press that moves fewer pixels than this is a click. */
const SLACK = 4;

/**
 * @param {HTMLElement} surface
 * @param {(axis: Axis, x: number, y: number) => {tip: string, row?: Row}} find What is under the pointer.
 */
export function followPointer(surface, find) {
  /** @type {{x: number, from: Time, isDrag: boolean} | null} */
  let press = null;

  /** @param {MouseEvent} event */
  function locate({ clientX, clientY }) {
    const box = surface.getBoundingClientRect();
    return { axis: new Axis(box.width), x: clientX - box.left, y: clientY - box.top };
  }

  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    press = { x: event.clientX, from: view.from, isDrag: false };
    surface.setPointerCapture(event.pointerId);
  };

  surface.onpointermove = (event) => {
    const { axis, x, y } = locate(event);
    if (press && (press.isDrag || Math.abs(event.clientX - press.x) > SLACK)) {
      press.isDrag = true;
      showTip("");
      show(after(press.from, (press.x - event.clientX) / axis.scale), view.span);
      return;
    }
    const isOnAxis = x >= LEFT - SLACK && x <= axis.right + SLACK;
    view.pointer = isOnAxis ? axis.time(x) : null;
    changed("pointer");
    showTip(isOnAxis ? find(axis, x, y).tip : "", event);
  };

  surface.onpointerup = (event) => {
    const { axis, x, y } = locate(event);
    if (press?.isDrag) {
      remember("window");
    } else if (press) {
      const { row } = find(axis, x, y);
      moveCursor(row?.time ?? axis.time(Math.max(x, LEFT)), row);
      remember("cursor");
    }
    press = null;
  };

  surface.onpointerleave = surface.onpointercancel = () => {
    press = view.pointer = null;
    changed("pointer");
    showTip("");
  };

  surface.addEventListener("wheel", (event) => {
    const { axis, x } = locate(event);
    if (event.ctrlKey || event.metaKey) zoom(Math.exp(event.deltaY / 300), axis.time(x));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) show(after(view.from, event.deltaX / axis.scale), view.span);
    else return;
    event.preventDefault();
    remember("window", true);
  }, { passive: false });
}
