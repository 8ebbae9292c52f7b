// Plots, maps, lanes, diagrams, and the page of a study.

import { expect } from "@playwright/test";

import { ROOT, goTo, place, pointAt, test } from "./reader.js";

test("the height of a ball is a curve, with its value on hover", async ({ page, open }) => {
  await open("ball --until 4");
  const height = page.locator(".chart", { hasText: "height" });
  await pointAt(height.getByRole("img"), 1 / 4);
  expect(Number(await height.locator("output").textContent())).toBeCloseTo(10 - 9.81 / 2, 1);
  await page.locator(".chart", { hasText: "velocity" }).getByRole("button", { name: "peak 11.2057 at 1.427843" }).click();
  expect(Number((await place(page)).time)).toBeCloseTo(Math.sqrt(20 / 9.81), 9);
});

test("a fire is a map that plays", async ({ page, open }) => {
  await open("fire --side 50");
  const legend = page.getByRole("list", { name: "Legend of forest.land" });
  await expect(legend).toContainText("Burning: 0");
  await expect(page.locator("#summary")).not.toContainText("cells[");
  await page.getByRole("slider").fill("0");
  await expect(legend).toContainText("Ash: 0");
  await page.getByRole("img", { name: "Map of forest.land" }).hover({ position: { x: 14, y: 4 } });
  await expect(page.getByRole("tooltip")).toHaveText("[1, 0]\nTree");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(legend).not.toContainText("Ash: 0");
  await page.getByRole("button", { name: "Pause" }).click();
});

test("regions are a graph, coloured by a number in their state", async ({ page, open }) => {
  await open("epidemic");
  await expect(page.locator(".map canvas")).toHaveClass("graph");
  await expect(page.getByRole("combobox").locator("option")).toHaveText(["infected", "recovered", "people"]);
  await page.getByRole("combobox").selectOption("recovered");
  await expect(page.locator(".map .keys")).toContainText("recovered: 0");
});

test("a lane says who waited for what, and who held it", async ({ page, open }) => {
  await open(`clinic --input ${ROOT}/tests/reference/processes/clinic.csv --doctors 1 --until 60`);
  const tips = [];
  for (let lane = 0; lane < 22; lane++) {
    await pointAt(page.locator("#canvas"), 0.9, lane);
    tips.push(await page.locator("#tip").textContent());
  }
  expect(tips.join("\n")).toMatch(/holds beds\nwaits for doctors, held by \w+#\d+/);
  await expect(page.locator(".chart b")).toContainText([/beds.waiting/, /beds.busy/, /doctors.waiting/, /doctors.busy/]);
});

test("the diagrams follow the cursor", async ({ page, open }) => {
  await open("traffic_light");
  await goTo(page, 1000);
  await expect(page.locator(".marked text.state tspan:first-child")).toHaveText(["Manual", "Working"]);
  await expect(page.locator("[data-component] .now")).toHaveText(["Manual", "Working"]);
});

test("diagrams are told apart, and no labels overlap", async ({ page, open }) => {
  await open("alternating_bit");
  const titles = await page.locator("#diagrams figcaption").allTextContents();
  expect(new Set(titles).size).toBe(titles.length);
  const boxes = await page.locator("#diagrams rect:not(.frame)").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
  expect(boxes.filter((one, index) => boxes.slice(0, index).some((other) => overlap(one, other)))).toEqual([]);
});

test("a ring of 200 states is drawn", async ({ page, open }) => {
  await open("@ring --until 300");
  await goTo(page, 150.5);
  await expect(page.locator("[data-state]")).toHaveCount(200);
  await expect(page.locator(".marked")).toContainText("At150");
});

test("a study has its table and its plots", async ({ page, open }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await open("mm3 --replications 3");
  await expect(page.locator("th")).toHaveText(["scenario", "replications", "wait", "utilization"]);
  await expect(page.locator("tbody tr")).toHaveText(Array(5).fill(/±/));
  await expect(page.getByRole("img", { name: /^Plot of/ })).toHaveCount(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
});
