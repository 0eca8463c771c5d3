// Analysis of a position, and the review of a game.

import assert from "node:assert/strict";
import { pageTest, requestTest, server } from "./harness.js";
import { Person } from "./person.js";

const MATE_IN_ONE = '[FEN "7k/P5pp/8/8/8/8/8/4K2R w K - 0 1"]\n\n*';

requestTest(
  "analysis moves no control, and a click on a line survives a redraw",
  async (person, page) => {
    await person.load(MATE_IN_ONE);
    const controls = page.locator(
      "#analyse, #steps button, #entry *, #settings > *, [role=tab], #board",
    );
    const places = () =>
      controls.evaluateAll((all) => all.map((one) => one.getBoundingClientRect()));
    const before = await places();
    let searches = 0;
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/api/search", async (route) => {
      if (searches++ > 0) await released;
      await route.fallback();
    });
    await page.check("#analyse");
    await person.reads("#score", "#1");
    assert.deepEqual(await places(), before);
    assert.deepEqual(await page.locator("#chances span").allTextContents(), ["100%"]);
    await person.reads("#source", /Depth \d+ · Evaluation: the built-in network/);
    assert.equal(await page.locator(".advice .arrow").count(), 3);

    await page.hover("#lines button");
    await page.mouse.down();
    const third = page.waitForRequest((request) => request.postData()?.includes('"millis":800'));
    release();
    await third;
    await page.mouse.up();
    await person.reads("#status", "White mates");
  },
);

requestTest("the bar never shows the last position's score", async (person, page) => {
  await person.load(MATE_IN_ONE);
  await page.check("#analyse");
  await person.reads("#score", "#1");
  const release = await person.delay("search");
  await person.type("Kd1");
  await page.waitForSelector("#bar.unknown");
  assert.equal(await page.textContent("#score"), "");
  assert.equal(await page.locator("#lines button").count(), 0);
  release();
  await person.gone("#bar.unknown");
});

requestTest("a second tab's analysis does not wait for the first's", async (person, page) => {
  const other = await Person.visit(page.context(), server.address);
  let order = "";
  for (const [tab, name, millis] of [
    [page, "A", 10_000],
    [other.page, "b", 1],
  ]) {
    tab.on("response", (response) => (order += response.url().endsWith("search") ? name : ""));
    await tab.route("**/api/search", (route) =>
      route.fallback({ postData: { ...route.request().postDataJSON(), effort: { millis } } }),
    );
    await Promise.all([tab.waitForRequest("**/api/search"), tab.check("#analyse")]);
  }
  // With one engine, the tabs' searches would end by turns.
  while (!order.includes("bbb") && order.length < 12) await other.page.waitForTimeout(50);
  assert.match(order, /bbb/);
});

pageTest("a review draws a graph and marks mistakes with better lines", async (person, page) => {
  await person.load('[White "A"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {Natural.} 4. Qxf7# 1-0');
  await page.click("#banner-review");
  await person.reads("#faults li", /3… Nf6\?\?Blunder.*#1Better: 3… /);
  await person.reads("#review", "Review the game");
  assert.equal(await page.locator("#tally tr:has-text('Blunders') td").last().textContent(), "1");

  const dot = await page.locator("#graph circle.nag-4").last().boundingBox();
  await page.mouse.click(dot.x + dot.width / 2, dot.y + dot.height / 2);
  await person.reads("#last-move", "3… Nf6");
  await page.locator("#faults li.current .move").first().click();
  await page.click("#show-moves");
  await person.reads(".variation [aria-current]", "3… ");

  // A second review says nothing twice, and a saved one needs no engine to show again.
  await page.click("#show-review");
  await page.click("#review");
  await person.reads("#review", "Review the game");
  const pgn = await person.save();
  assert.match(
    pgn,
    /Nf6 \$4 \{\[%eval #1\]\} \{Natural\.\} \{Blunder\. \S+ was best\.\} \(3\.\.\. /,
  );
  await person.newGame();
  await person.load(pgn);
  await page.waitForSelector("#graph circle.nag-4");
  await person.reads("#faults", "Better: 3… ");
});
