// X, S and Y of each model against time. Only what is in view is drawn, at most once a pixel.

const timeline = byId("timeline");
const canvas = byId("canvas");
const pen = canvas.getContext("2d");
const [AXIS, ROW, GAP, RIGHT] = [24, 22, 10, 26];
const INK = { X: "#1d4ed8", Y: "#9d174d" };
let lanes = [];
let left = 0;

const width = () => timeline.clientWidth;
const xOf = (time) => left + (time - view.from) / (view.to - view.from) * (width() - left - RIGHT);
const timeAt = (x) => view.from + (x - left) / (width() - left - RIGHT) * (view.to - view.from);

function layOutLanes() {
  let top = AXIS + GAP / 2;
  lanes = view.models.flatMap((model) => {
    const sets = [model.inputs && "X", model.atomic && "S", model.outputs && "Y"].filter(Boolean);
    const own = sets.map((set, row) => ({ model, set, isFirst: row === 0, top: top + row * ROW }));
    top += sets.length && sets.length * ROW + GAP;
    return own;
  });
  const longest = lanes.reduce((most, lane) => Math.max(most, lane.model.path.length), 0);
  left = Math.min(longest * 7 + 44, width() / 3);
  const height = Math.min(top, 558);
  byId("timeline-room").style.height = `${top - height}px`;
  Object.assign(canvas.style, { width: `${width()}px`, height: `${height}px` });
  Object.assign(canvas, { width: width() * devicePixelRatio, height: height * devicePixelRatio });
}

function write(text, x, y, colour, align = "left") {
  Object.assign(pen, { fillStyle: colour, textAlign: align });
  pen.fillText(text, x, y);
}

function fill(colour, ...rectangle) {
  pen.fillStyle = colour;
  pen.fillRect(...rectangle);
}

const fits = (text, room) => room > 12 && pen.measureText(text).width < room;

/** The last event of each pixel in view, with its place and the next one's. */
function* visible(row) {
  let index = Math.max(0, firstIndex(row, (event) => event.time >= view.from) - 1);
  while (index < row.length && row[index].time <= view.to) {
    const x = xOf(row[index].time);
    const next = Math.max(index + 1, firstIndex(row, (event) => xOf(event.time) >= Math.floor(x) + 1));
    yield [row[next - 1], x, xOf(next < row.length ? row[next].time : whole[1]), next - index];
    index = next;
  }
}

function drawStates({ model }, y) {
  for (const [event, start, end] of visible(model.rows.S)) {
    const [from, to] = [Math.max(start, left), Math.min(end, width() - RIGHT)];
    const room = to - from;
    if (to < left || event.kind === "removed") continue;
    fill(colourOf(model, event.state), from, y + 2, Math.max(room - (room > 5 ? 0.7 : 0), 1), ROW - 4);
    const text = [event.text, model.states[event.state][0]].find((candidate) => fits(candidate, room - 8));
    if (text) write(text, from + 4, y + ROW / 2, "#1d2430");
  }
}

function drawMessages({ model, set }, y) {
  const marks = [...visible(model.rows[set])].filter(([, x]) => x >= left - 0.5);
  marks.forEach(([event, x, , messages], index) => {
    fill(INK[set], x - 0.6, y + 4, 1.2, ROW - 8);
    const [tip, base] = set === "X" ? [y + ROW - 2, y + ROW - 8] : [y + 2, y + 8];
    pen.fill(new Path2D(`M${x} ${tip}L${x - 3} ${base}H${x + 3}z`));
    const room = (marks[index + 1]?.[1] ?? width()) - x - 11;
    const more = messages > 1 ? ` (+${messages - 1})` : "";
    const text = [`${event.port}: ${event.text}${more}`, event.text + more].find((candidate) => fits(candidate, room));
    if (text) write(text, x + 6, y + ROW / 2, INK[set]);
  });
}

function* axisTicks() {
  const least = (view.to - view.from) * 110 / (width() - left);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((factor) => factor * decade).find((candidate) => candidate >= least);
  const first = Math.ceil(view.from / step);
  for (let k = 0; k < 40 && (first + k) * step <= view.to; k++) yield Number(((first + k) * step).toPrecision(15));
}

function drawTimeline() {
  const height = canvas.clientHeight;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(pen, { font: "12px system-ui, sans-serif", textBaseline: "middle" });
  fill("white", 0, 0, width(), height);
  for (const time of axisTicks()) fill("#eceef2", xOf(time) - 0.5, AXIS, 1, height);
  for (const lane of lanes) {
    const y = lane.top - timeline.scrollTop;
    if (y < 0 || y > height) continue;
    (lane.set === "S" ? drawStates : drawMessages)(lane, y);
    write(lane.set, left - 14, y + ROW / 2, INK[lane.set] ?? "#667085", "center");
    if (lane.isFirst) {
      fill("#d9dde4", 0, y - GAP / 2, width(), 1);
      let name = lane.model.path;
      while (name.length > 4 && !fits(name, left - 26)) name = `…${name.slice(2)}`;
      write(name, 0, y + ROW / 2, "#1d2430");
    }
  }
  const selected = view.events[view.selected];
  if (selected && selected.time >= view.from && selected.time <= view.to) {
    fill("#c2410c", xOf(selected.time) - 0.5, AXIS, 1, height);
    pen.strokeStyle = "#c2410c";
    if (laneOf(selected)) pen.strokeRect(xOf(selected.time) - 6, laneOf(selected).top - timeline.scrollTop, 12, ROW);
  }
  fill("white", 0, 0, width(), AXIS);
  write("time", 0, AXIS / 2, "#667085");
  for (const time of axisTicks()) write(time, xOf(time), AXIS / 2, "#667085", "center");
}

const laneOf = (event) => lanes.find(({ model, set }) => model === event.model && model.rows[set].includes(event));

/** The events within a few pixels of the pointer, or else the state that lasts there. */
function eventsAt({ offsetX: x, offsetY: y }) {
  const lane = lanes.find(({ top }) => top <= y + timeline.scrollTop && y + timeline.scrollTop < top + ROW);
  if (!lane || x < left - 4 || y < AXIS) return [];
  const row = lane.model.rows[lane.set];
  const [first, last] = [x - 4, x + 4].map((edge) => firstIndex(row, (event) => event.time >= timeAt(edge)));
  return row.slice(first === last && lane.set === "S" ? Math.max(first - 1, 0) : first, last);
}
