// The figures of the run, and all that the page leaves out.

import { byId, count, element } from "#dom";
import { films } from "#maps";
import { hasStarted, lastKnown, models, plots, run } from "#run";

const { leftOut } = run;

byId("about", HTMLElement).textContent = hasStarted
  ? `${run.formalism} DEVS, from time ${run.start} to ${run.end}: ${count(run.transitions)} transitions, ${count(run.events)} events.`
  : `${run.formalism} DEVS. The run ended at time ${run.end}, before the report would have begun at ${run.start}.`;

const hasUnlistedCells = films.some(({ path }) => !models.some((model) => model.path.startsWith(`${path}.cells[`)));

const notes = [
  run.only.length > 0 && `This report is partial: it shows and counts only ${run.only.join(", ")}.`,
  run.isLate && hasStarted && `This report is partial: all before time ${run.start} is left out.`,
  leftOut.events > 0 && `The last ${count(leftOut.events)} events are left out, so the timeline and the table end at time ${lastKnown}. ` +
    "Counts, times in each state, plots and maps cover the whole run.",
  leftOut.models > 0 && `The last ${count(leftOut.models)} models are left out of all but the counts above.`,
  leftOut.diagrams > 0 && `The diagrams of ${count(leftOut.diagrams)} types are left out.`,
  leftOut.maps > 0 && `The maps of ${count(leftOut.maps)} spaces are left out, since there are too many cells or spaces.`,
  leftOut.plots && `Only the first ${count(plots.length)} quantities are plotted.`,
  leftOut.processesFrom !== null && `The lanes of processes end at time ${leftOut.processesFrom}, since there were too many to follow.`,
];
byId("notes", HTMLElement).append(...notes.flatMap((note) => note ? [element("p", { className: "note" }, note)] : []));

const remarks = [
  hasUnlistedCells && "The cells of a large space are on its map, and not in the timeline or the tables.",
  plots.some((plot) => plot.isThinned) && "Long plots are thinned, and keep their highest and lowest points.",
];
byId("about", HTMLElement).after(...remarks.flatMap((remark) => remark ? [element("p", { className: "faint" }, remark)] : []));
