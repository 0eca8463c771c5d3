// A game is a tree.

import assert from "node:assert/strict";
import { pageTest } from "./harness.js";

pageTest("a move at an earlier position starts a variation", async (person, page) => {
  await person.load('[Result "1-0"]\n\n1. e4 f6 2. Qh5+ g6 3. Qe2 1-0');
  await person.goTo("f6");
  await person.type("Qh5");
  await person.reads("#moves [aria-current]", "Qh5+");
  assert.equal(await person.movetext(), "1. e4 f6 2. Qh5+ g6 3. Qe2 1-0");

  await person.goTo("e4");
  await person.drag("e7", "e5");
  await person.reads(".variation [aria-current]", "1… e5");
  await person.type("Nf3");
  await page.keyboard.press("Escape");
  await page.click("#previous");
  await person.reads("#moves [aria-current]", "e5");
  await person.type("Bc4");
  assert.equal(await person.movetext(), "1. e4 f6 (1... e5 2. Nf3 (2. Bc4)) 2. Qh5+ g6 3. Qe2 1-0");
  await page.keyboard.press("Shift+ArrowUp");
  await person.reads("#moves [aria-current]", "Nf3");

  // Play after the result is no part of the game.
  await person.goTo("Qe2");
  await person.type("e5");
  assert.match(await person.movetext(), /3\. Qe2 \(3\. Qe2 e5\) 1-0$/);
});

pageTest("variations are promoted and deleted, and notes edited", async (person, page) => {
  await person.load("1. e4 {[%clk 0:05:00] Old} e5 (1... d5 2. Nd3 (2. f3 f6)) 2. Ng3");
  await person.goTo("f6", { button: "right" });
  await page.click("#promote");
  await person.reads(".variation .variation", "Nd3");
  assert.match(await person.movetext(), /e5 \(1\.\.\. d5 2\. f3 \(2\. Nd3\) 2\.\.\. f6\) 2\. Ng3/);
  await page.click("#make-main");
  assert.deepEqual(await person.moves(4), ["e4", "d5", "f3", "f6"]);

  await person.goTo("e5");
  await page.click("#delete-moves");
  await person.gone("#moves .move:has-text('Ng3')");
  await page.click("#notice-action");
  await person.goTo("Ng3");
  await page.click("#delete-moves");
  await person.reads("#moves [aria-current]", "e5");

  await person.goTo("e4");
  assert.equal(await page.inputValue("#note-comments"), "Old");
  await page.fill("#note-comments", "");
  await page.keyboard.type("Fine, for now");
  await page.click("#glyphs [title='Good move']");
  await page.click("#glyphs [title='Interesting move']");
  await page.click("#glyphs [title=Equal]");
  await page.click("#show-details");
  await page.fill("#tag-white", "Zoë");
  await page.selectOption("#tag-result", "0-1");
  await page.click("#details-done");
  await page.reload();
  await person.reads("#white-name", "Zoë");
  assert.equal(
    await person.movetext(),
    "1. e4 $5 $10 {[%clk 0:05:00]} {Fine, for now} 1... d5 (1... e5) 2. f3 (2. Nd3) 2... f6 0-1",
  );
});
