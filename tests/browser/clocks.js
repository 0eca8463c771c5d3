// Games on a clock. The page's time stands still but for what a test lets pass.

import assert from "node:assert/strict";
import { pageTest, requestTest } from "./harness.js";

async function stopTime(person, page) {
  await page.clock.install({ time: 0 });
  await page.reload();
  await person.sees("S", "a1");
  await page.clock.pauseAt(24 * 3600_000);
}

pageTest("clocks run, pause, survive a reload, and end the game", async (person, page) => {
  const clocks = () => page.locator(".clock").allTextContents();
  await stopTime(person, page);
  await page.selectOption("#side", "both");
  await person.newGame("chess", "3+2");
  await page.clock.fastForward(60_000);
  assert.deepEqual(await clocks(), ["3:00", "3:00"]);
  await person.type("e4");
  await page.clock.fastForward(30_000);
  await person.type("e5");
  await page.clock.fastForward(10_000);
  assert.deepEqual(await clocks(), ["2:52", "2:32"]);

  await page.click("#pause");
  await page.clock.fastForward(600_000);
  await page.reload();
  await person.reads("#status", "Paused");
  assert.deepEqual(await clocks(), ["2:52", "2:32"]);
  await page.click("#pause");
  await page.keyboard.press("Home");
  await person.gone("#moves [aria-current]");
  await page.clock.fastForward(172_000);
  await person.reads("#banner", "Black wins on time");
  const pgn = await person.save();
  assert.match(pgn, /TimeControl "180\+2".*Termination "time forfeit"/);
  assert.match(pgn, /1\. e4 \{\[%clk 0:03:02\]\} 1\.\.\. e5 \{\[%clk 0:02:32\]\} 0-1$/);
});

requestTest("a flag loses only to a side that can mate", async (person, page) => {
  await stopTime(person, page);
  await page.selectOption("#side", "both");
  await page.route("**/api/variant", (route) => {
    const postData = { ...route.request().postDataJSON(), fen: "k7/q7/8/8/8/8/8/7K w - - 0 1" };
    return route.fallback({ postData });
  });
  await person.newGame("chess", "1+0");
  await person.type("Kh2");
  await page.clock.fastForward(60_000);
  await person.reads("#banner", /½-½\s+Draw: out of time/);
});

requestTest("the engine is told its time", async (person, page) => {
  await person.newGame("stheno", "30+20");
  const search = page.waitForRequest("**/api/search");
  await person.click("e2", "e4");
  const { clock } = (await search).postDataJSON();
  assert.ok(clock.increment === 20_000 && clock.left <= 1_800_000 && clock.left > 1_000_000);
  await person.moves(2);
  await page.waitForSelector("#white-clock.running");
});
