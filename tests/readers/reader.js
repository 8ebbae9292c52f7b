// What a reader can do on a report's page.

const texts = (selector) => [...document.querySelectorAll(selector)].map((found) => found.textContent);
const text = (selector) => texts(selector)[0];
const isPainted = () => pen.getImageData(0, 0, canvas.width, canvas.height).data.some((value) => value < 200 && value > 0);

function click(selector, times) {
  for (let done = 0; done < times; done++) document.querySelector(selector).click();
}

function type(selector, value) {
  Object.assign(document.querySelector(selector), { value }).dispatchEvent(new Event("input"));
}

/** Moves the pointer onto the timeline, and returns the tip. */
function pointAt(path, set, time) {
  const [box, lane] = [canvas.getBoundingClientRect(), lanes.find((lane) => lane.model.path === path && lane.set === set)];
  canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: box.left + xOf(time), clientY: box.top + lane.top + 8 }));
  return text("#tip");
}

function report(actions) {
  let answer;
  try {
    answer = actions();
  } catch (error) {
    answer = error.stack;
  }
  const textContent = JSON.stringify(answer).replaceAll("<", "\\u003c");
  document.body.append(Object.assign(document.createElement("script"), { type: "answer", textContent }));
}
