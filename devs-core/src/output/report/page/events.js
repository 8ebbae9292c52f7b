// The table of events. Only the rows in view exist.

const table = byId("events");
const TABLE_ROW = 22;

function drawEvents() {
  const room = byId("events-room");
  room.style.height = `${view.events.length * TABLE_ROW}px`;
  const first = Math.floor(table.scrollTop / TABLE_ROW);
  room.replaceChildren(...view.events.slice(first, first + 17).map((event, offset) => {
    const index = first + offset;
    const row = element("div", "", `row ${index === view.selected ? "selected" : event.step % 2 ? "odd" : ""}`);
    const next = event.port === null && event.kind !== "removed" ? event.next ?? "∞" : "";
    const cells = [event.when, event.step, event.model.path, event.kind, event.port, event.text, next];
    row.append(...cells.map((text) => Object.assign(element("span", text), { title: text ?? "" })));
    row.style.top = `${index * TABLE_ROW}px`;
    row.onclick = () => select(index);
    return row;
  }));
}
