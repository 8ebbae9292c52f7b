// Zooming, filtering, hovering and stepping.

function show(from, span) {
  const all = whole[1] - whole[0] || 1;
  // Below this, neighbouring pixels would have the same time.
  const length = Math.min(Math.max(span, (Math.abs(from) || all) * 1e-12), all);
  view.from = Math.min(Math.max(from, whole[0]), whole[0] + all - length);
  view.to = view.from + length;
  drawTimeline();
}

function zoom(factor, around) {
  const selected = view.events[view.selected]?.time;
  const centre = around ?? (selected >= view.from && selected <= view.to ? selected : (view.from + view.to) / 2);
  show(centre - (centre - view.from) * factor, (view.to - view.from) * factor);
}

function reveal(box, top, height, covered = 0) {
  box.scrollTop = Math.min(Math.max(box.scrollTop, top + height - box.clientHeight), top - covered);
}

function select(index) {
  const event = view.events[index];
  if (!event) return;
  view.selected = index;
  let [first, last] = [index, index];
  while (view.events[first - 1]?.when === event.when) first--;
  while (view.events[last + 1]?.when === event.when) last++;
  byId("position").textContent = `Time ${event.when}, step ${event.step}: event ${index - first + 1} of ` +
    `${last - first + 1} at this time, ${event.kind} of ${event.model.path}`;
  reveal(table, index * TABLE_ROW, TABLE_ROW);
  if (laneOf(event)) reveal(timeline, laneOf(event).top, ROW, AXIS);
  const span = view.to - view.from;
  show(event.time < view.from || event.time > view.to ? event.time - span / 2 : view.from, span);
  drawEvents();
}

function filter() {
  const wanted = byId("filter").value.trim().toLowerCase();
  const models = new Set(run.models.filter((model) => model.path.toLowerCase().includes(wanted)));
  Object.assign(view, { models: [...models], events: events.filter((event) => models.has(event.model)), selected: -1 });
  table.scrollTop = 0;
  [layOutLanes, drawTimeline, drawSummary, drawEvents].forEach((draw) => draw());
}

function hover(pointer) {
  const MOST_LISTED = 8;
  const [tip, found] = [byId("tip"), eventsAt(pointer)];
  const lines = found.slice(0, MOST_LISTED).map(({ when, kind, port, text }) => `${when}  ${kind}  ${port ? `${port}: ` : ""}${text}`);
  if (found.length > MOST_LISTED) lines.push(`and ${count(found.length - MOST_LISTED)} more`);
  Object.assign(tip, { hidden: found.length === 0, textContent: [found[0]?.model.path, ...lines].join("\n") });
  tip.style.left = `${Math.max(0, Math.min(pointer.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.max(0, Math.min(pointer.clientY + 14, innerHeight - tip.offsetHeight))}px`;
}

let drag = null;
canvas.onpointerdown = ({ clientX }) => { drag = { x: clientX, from: view.from, moved: false }; };
canvas.onpointermove = (pointer) => {
  if (!drag || !pointer.buttons) return hover(pointer);
  drag.moved ||= Math.abs(pointer.clientX - drag.x) > 3;
  show(drag.from - (timeAt(pointer.clientX) - timeAt(drag.x)), view.to - view.from);
};
canvas.onclick = (pointer) => { if (!drag?.moved) select(view.events.indexOf(eventsAt(pointer)[0])); };
canvas.onpointerleave = () => { byId("tip").hidden = true; };
canvas.onwheel = (wheel) => {
  if (!wheel.ctrlKey && !wheel.metaKey) return;
  wheel.preventDefault();
  zoom(wheel.deltaY < 0 ? 0.8 : 1.25, timeAt(wheel.offsetX));
};

byId("zoom-in").onclick = () => zoom(0.5);
byId("zoom-out").onclick = () => zoom(2);
byId("zoom-all").onclick = () => show(whole[0], Infinity);
byId("back").onclick = () => select(view.selected - 1);
byId("forward").onclick = () => select(view.selected + 1);
byId("filter").oninput = filter;
onkeydown = ({ key, target }) => {
  if (target !== byId("filter")) byId({ ArrowLeft: "back", ArrowRight: "forward" }[key])?.click();
};
timeline.onscroll = drawTimeline;
table.onscroll = drawEvents;
// The width also changes when a scroll bar appears.
new ResizeObserver(() => { layOutLanes(); drawTimeline(); }).observe(timeline);

drawAbout();
filter();
show(whole[0], Infinity);
