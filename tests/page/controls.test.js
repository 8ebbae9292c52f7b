// Finding one's way about the page.

import { expect } from "@playwright/test";

import { goTo, place, pointAt, test } from "./reader.js";

test("the keys step, zoom and pan", async ({ page, open }) => {
  await open("traffic_light");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(page.locator(".selected span")).toHaveText(["20", "1", "system.light", "input", "interrupt", "ToManual", ""]);
  await goTo(page, 2000);
  await page.keyboard.press("+");
  await page.keyboard.press("Shift+ArrowRight");
  expect(await place(page)).toEqual({ from: "1500", span: "2000", time: "2000" });
  await page.keyboard.press("0");
  expect(await place(page)).toEqual({ time: "2000" });
  await goTo(page, "noon");
  await expect(page.locator("#position")).toContainText("Give a time from 0 to 4000");
});

test("a drag pans, and a click moves the cursor", async ({ page, open }) => {
  await open("traffic_light");
  await page.getByRole("button", { name: "Zoom in" }).click();
  await pointAt(page.locator("#canvas"), 0.5);
  await page.mouse.down();
  await pointAt(page.locator("#canvas"), 0.25);
  await page.mouse.up();
  expect(Number((await place(page)).from)).toBeCloseTo(1500, -1);
  await page.mouse.down();
  await page.mouse.up();
  expect(Number((await place(page)).time)).toBeCloseTo(2000, -1);
});

test("Back keeps the place, and the filter box agrees with the page", async ({ page, open }) => {
  await open("traffic_light");
  const [filter, models] = [page.getByRole("searchbox"), page.locator("#summary td:first-child")];
  await filter.fill("POLICE");
  await filter.press("Enter");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.goto("about:blank");
  await page.goBack();
  await expect(filter).toHaveValue("POLICE");
  await expect(models).toHaveText(["system.policeman"]);
  await expect(page.locator("#position")).toContainText("output of system.policeman");
  await page.goBack();
  await page.goBack();
  await expect(filter).toHaveValue("");
  await expect(models).toHaveCount(2);
});

for (const width of [820, 400]) {
  test(`at ${width} px the state can be read, and a key does not scroll the page`, async ({ page, open }) => {
    await page.setViewportSize({ width, height: 800 });
    await open("traffic_light");
    await page.keyboard.press("ArrowRight");
    expect((await page.locator(".selected span").nth(5).boundingBox()).width).toBeGreaterThan(200);
    expect(await page.evaluate(() => [scrollX, scrollY, document.documentElement.scrollWidth <= innerWidth])).toEqual([0, 0, true]);
  });
}

test("the theme follows the system, and the button", async ({ page, open }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await open("traffic_light");
  const corner = () => page.locator("#canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[0]);
  expect(await corner()).toBeLessThan(50);
  await page.getByRole("button", { name: "Dark theme" }).click();
  expect(await corner()).toBe(255);
});

test("the legend has each state once, in a colour of its own", async ({ page, open }) => {
  await open("traffic_light");
  const colours = await page.getByRole("list", { name: "Legend" }).locator("i").evaluateAll((all) => all.map((one) => one.style.background));
  expect([colours.length, new Set(colours).size]).toEqual([8, 8]);
});
