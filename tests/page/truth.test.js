// The page says what its run did, and what it leaves out.

import { expect } from "@playwright/test";

import { ROOT, goTo, pointAt, test } from "./reader.js";

test("counts, times in each state and diagrams", async ({ page, open }) => {
  await open("traffic_light");
  await expect(page.locator("#about")).toHaveText("Classic DEVS, from time 0 to 4000: 15 transitions, 41 events.");
  await expect(page.locator("#summary li")).toHaveText([
    "Green 134 (3.4%)", "Yellow 6 (0.1%)", "Red 180 (4.5%)", "GoingManual 0 (0.0%)", "Manual 3680 (92.0%)", "GoingAuto 0 (0.0%)",
    "Idle 320 (8.0%)", "Working 3680 (92.0%)",
  ]);
  await expect(page.locator("#diagrams figcaption")).toHaveText(["System", "Light", "Policeman"]);
  await expect(page.locator(".note, .error").filter({ visible: true })).toHaveCount(0);
});

test("--since counts from that time", async ({ page, open }) => {
  await open("traffic_light --since 3700");
  await expect(page.locator("#about")).toContainText("from time 3700 to 4000");
  await expect(page.locator("#notes")).toContainText("partial");
  await expect(page.locator("#summary li")).toContainText([/^Green 94 /, /^Idle 220 /, /^Working 80 /]);
});

test("--only says that the page is partial", async ({ page, open }) => {
  await open("traffic_light --only light");
  await expect(page.locator("#notes")).toHaveText("This report is partial: it shows and counts only light.");
});

test("an error comes first", async ({ page, open }) => {
  await open("city --green=-1 --until 50");
  await expect(page.locator("h1 + *")).toHaveText(/^The run ended early: .*-1/s);
});

test("models that are left out are counted", async ({ page, open }) => {
  await open("@wall --until 2");
  await expect(page.locator("#about")).toContainText("20,000 transitions, 30,000 events");
  await expect(page.locator("#notes")).toContainText("The last 5,001 models are left out");
  await expect(page.locator("#summary td").last()).toHaveText("4,799 more: filter to see them");
});

test("a long run says where its events end", async ({ page, open }) => {
  await open("@blinker --until 250000 --trace none");
  await expect(page.locator("#notes")).toContainText("The last 50,001 events are left out, so the timeline and the table end at time 199999.");
  await expect(page.locator("#summary li")).toHaveText(["On 125000 (50.0%)", "Off 125000 (50.0%)"]);
  expect(await page.locator("#events .row").count()).toBeLessThan(20);
  await goTo(page, 220_000);
  await expect(page.locator(".marked")).toHaveCount(0);
});

test("a tie names who was imminent and who won, and a state of no time can be found", async ({ page, open }) => {
  await open("traffic_light");
  const tie = page.locator("#events .row", { hasText: "tie" });
  await goTo(page, 3920);
  await expect(tie).toContainText("policeman wins over light");
  await page.getByRole("searchbox").fill("light");
  await pointAt(page.locator("#canvas"), 20 / 4000, 2);
  await expect(page.getByRole("tooltip")).toContainText("20  external  GoingManual");
});

test("ticks above 2^53 are distinct", async ({ page, open }) => {
  await open("@late");
  const time = (1n << 60n) + 1n;
  await goTo(page, time);
  await expect(page.locator(".chart output")).toHaveText("2");
  for (let times = 0; times < 60; times++) await page.keyboard.press("+");
  await pointAt(page.locator("#canvas"), 5 / 8);
  await expect(page.getByRole("tooltip")).toHaveText(`late\n${time}  internal  Counting(2)`);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#position")).toContainText(`Time ${time + 1n}, step 3: event 1 of 1`);
});

test("text stays text", async ({ page, open }) => {
  await open("@speaker");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("#detail")).toContainText("</script><!--<img src=x onerror=document.title='run'> &amp; \\n $end é 猫");
  await expect(page.locator("#diagrams")).toContainText("</svg>");
  await expect(page).toHaveTitle("speaker");
  await expect(page.locator("img")).toHaveCount(0);
});

test("the states of a model without variants are told apart by all but their fractions, unless they are countless", async ({ page, open }) => {
  await open("thermostat --until 30");
  await expect(page.locator("#summary tr", { hasText: "house.room" }).locator("li")).toHaveText([
    "Room { is_heated: false } { air: … } 0 (0.0%)", "Room { is_heated: true } { air: … } 30 (100.0%)",
  ]);
  await open(`clinic --input ${ROOT}/tests/reference/processes/clinic.csv --until 200`);
  await expect(page.locator("#summary tr", { hasText: "arrivals" }).locator("li")).toHaveText(["many states 200 (100.0%)"]);
  await goTo(page, 100);
  await expect(page.locator("[data-component=arrivals] .now")).toHaveText("");
});
