// The figures of the run, and of each model.

function drawAbout() {
  const transitions = run.models.reduce((sum, model) => sum + model.internal + model.external + model.confluent, 0);
  byId("about").textContent = `${run.formalism} DEVS, from time ${run.start} to ${run.end}: ` +
    `${count(transitions)} transitions, ${count(events.length + run.leftOut.events)} events.`;
  const notes = [
    run.leftOut.events && `The last ${count(run.leftOut.events)} events are left out, so the timeline and the table ` +
      `end at time ${events.at(-1).when}. Counts and times in each state cover the whole run.`,
    run.leftOut.models && `The last ${count(run.leftOut.models)} models are left out, with all their events.`,
    run.diagramsLeftOut && `The diagrams of ${count(run.diagramsLeftOut)} types are left out.`,
  ].filter(Boolean);
  Object.assign(byId("left-out"), { textContent: notes.join(" "), hidden: notes.length === 0 });
}

function timeInStates(model) {
  const total = model.states.reduce((sum, [, time]) => sum + time, 0);
  const [cell, bar] = [element("td", ""), element("div", "", "bar")];
  cell.append(bar);
  model.states.forEach(([name, time], state) => {
    const [part, swatch] = [element("i", ""), element("i", "")];
    const key = element("span", `${name} ${rounded(time)}${total ? ` (${(100 * time / total).toFixed(1)}%)` : ""}`, "key");
    part.style.background = swatch.style.background = colourOf(model, state);
    part.style.flexGrow = total && time / total;
    key.prepend(swatch);
    bar.append(part);
    cell.append(key);
  });
  return cell;
}

function drawSummary() {
  const MOST_ROWS = 200;
  const atomics = view.models.filter((model) => model.atomic);
  const rows = atomics.slice(0, MOST_ROWS).map((model) => {
    const row = element("tr", "");
    const counts = [model.internal, model.external, model.confluent].map(count);
    row.append(...[model.path, ...counts].map((text) => element("td", text)), timeInStates(model));
    return row;
  });
  if (atomics.length > MOST_ROWS) {
    rows.push(element("tr", ""));
    rows.at(-1).append(element("td", `${count(atomics.length - MOST_ROWS)} more: filter to see them`));
  }
  byId("summary").tBodies[0].replaceChildren(...rows);
}
