// What a reader does with a report.

import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { test as base, expect } from "@playwright/test";

export const ROOT = resolve(import.meta.dirname, "../..");
const EXAMPLES = join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/examples");

/** The geometry of the timeline. */
const [LEFT, RIGHT, AXIS, LANE] = [60, 14, 24, 22];

export const test = base.extend({
  /** Runs an example, or `@name` from models.rs, and opens its report. No test may see an error or a request. */
  open: async ({ page }, use, info) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
    await use(async (command) => {
      const [name, ...flags] = command.split(" ");
      const file = info.outputPath("report.html");
      const program = join(EXAMPLES, name.startsWith("@") ? "page_models" : name);
      const env = { ...process.env, MODEL: name.slice(1) };
      const run = spawnSync(program, [...flags, "--report", file], { env, cwd: info.outputPath(), stdio: ["ignore", "ignore", "pipe"] });
      expect(run.error).toBeUndefined();
      await page.goto(pathToFileURL(file).href);
    });
    expect(faults).toEqual([]);
  },
});

export async function goTo(page, time) {
  await page.getByRole("textbox", { name: "Go to time" }).fill(String(time));
  await page.keyboard.press("Enter");
}

/** Moves the mouse to a share of the axis of time, in a lane of the timeline or else in a plot. */
export async function pointAt(surface, share, lane = 1) {
  const { width } = await surface.boundingBox();
  await surface.hover({ position: { x: LEFT + share * (width - LEFT - RIGHT), y: AXIS + (lane + 0.5) * LANE } });
}

/** The fields of the page's address. */
export const place = (page) => page.evaluate(() => Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
