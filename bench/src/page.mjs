// Prints, in milliseconds, how soon a report opens, and the median and the slowest frame of a pan. Each is the best of three rounds.

import { pathToFileURL } from "node:url";

import { chromium, launchOptions } from "../../tests/page/browser.js";

/** The page's clock starts with its navigation, and its second frame follows the first that it has drawn. */
const drawn = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now()))));

async function pan() {
  const canvas = document.querySelector("#canvas");
  const frames = [];
  let before = await new Promise(requestAnimationFrame);
  while (frames.length < 60) {
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaX: 5, cancelable: true }));
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - before);
    before = now;
  }
  frames.sort((one, other) => one - other);
  return [frames[30], frames[59]];
}

const browser = await chromium.launch(launchOptions);
const rounds = [];
while (rounds.length < 3) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1400 } });
  page.on("pageerror", (error) => { throw error; });
  await page.goto(pathToFileURL(process.argv[2]).href);
  const opened = await page.evaluate(drawn);
  // The first half of the run is in view, with room to pan.
  await page.keyboard.press("+");
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Shift+ArrowLeft");
  rounds.push([opened, ...await page.evaluate(pan)]);
  await page.close();
}
await browser.close();
console.log(JSON.stringify([0, 1, 2].map((figure) => Math.min(...rounds.map((round) => round[figure])))));
