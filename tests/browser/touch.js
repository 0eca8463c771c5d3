// A phone.

import assert from "node:assert/strict";
import { PHONE, PUSH_AND_PROMOTION, pageTest } from "./harness.js";

pageTest(
  "a tap shows a push before a second one makes it",
  async (person) => {
    await person.load(PUSH_AND_PROMOTION);
    await person.tap("d1", "d3");
    await person.reads("#caption", "Tap again");
    await person.moves(0);
    await person.tap("d3");
    assert.equal((await person.moves(2))[0], "Sd3");
  },
  PHONE,
);

pageTest(
  "the tap that opens the promotion chooser chooses nothing",
  async (person, page) => {
    await person.load("9k/*8*/*6P1*/*8*/*6S1*/*8*/*8*/K9 w");
    await person.tap("h4", "h5", "h5");
    const [x, y] = await person.centre("h5");
    const under = ([x, y]) => document.elementFromPoint(x, y).closest("#promotion button")?.title;
    assert.ok(await page.evaluate(under, [x, y]));
    await page.tap("#promotion [title=Rook]");
    await person.reads("#moves", "Sh5=R");
  },
  PHONE,
);

pageTest(
  "the last move and the controls are in sight on any board",
  async (person, page) => {
    await page.selectOption("#side", "both");
    for (const [variant, from, to] of [
      ["chess", "e2", "e4"],
      ["star14", "g3", "g5"],
    ]) {
      await page.setViewportSize(PHONE.viewport);
      await person.newGame(variant, "10+5");
      await person.tap(from, to);
      await person.reads("#last-move", `1. ${to}`);
      for (const viewport of [
        PHONE.viewport,
        { width: 320, height: 520 },
        { width: 740, height: 340 },
      ]) {
        await page.setViewportSize(viewport);
        for (const part of ["#board", "#last-move", "#black-clock", "#steps"]) {
          const box = await page.locator(part).boundingBox();
          const isInSight = box.y >= 0 && box.y + box.height <= viewport.height;
          assert.ok(isInSight, JSON.stringify([variant, viewport, part, box]));
        }
        assert.equal(
          await page.evaluate(() => document.documentElement.scrollWidth),
          viewport.width,
        );
      }
    }
    await page.tap("#take-back");
    await person.moves(0);
  },
  PHONE,
);

pageTest(
  "a position is set up by taps",
  async (person, page) => {
    await person.choose("#show-editor");
    await page.tap("#palette [title='Black Stheno']");
    await page.touchscreen.tap(...(await person.centre("e5", "#editor-board")));
    await page.tap("#editor-done");
    await person.sees("s", "e5");
  },
  PHONE,
);
