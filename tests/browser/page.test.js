// The page in a real browser. Run it with scripts/check-browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { MARKUP, folder, pageTest } from "./harness.js";

/** The Stheno can push the pawn on d5 back. Black has no check, and cannot stop b8. */
const PUSH_AND_PROMOTION = "9k/*P5pp*/*8*/*2p5*/*8*/*8*/*6PP*/3S5K w - - 0 1";
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, deviceScaleFactor: 2 };

pageTest("a push, a promotion, replies, a reload and a saved game", async (person, page) => {
  await person.load(PUSH_AND_PROMOTION);
  await person.click("d1");
  assert.equal(await page.locator(".target.push").count(), 2);
  await person.hover("d3");
  await person.reads("#caption", "Sd3 pushes the black pawn from d5 to d7");
  await person.sees("p", "d7", "ghost");
  await person.sees("p", "d5");

  await page.evaluate(() => {
    const { animate } = Element.prototype;
    window.slid = [];
    Element.prototype.animate = function (...args) {
      window.slid.push(this.dataset.square);
      return animate.apply(this, args);
    };
  });
  await person.click("d3");
  await person.moves(2);
  assert.deepEqual(await page.evaluate(() => window.slid.slice(0, 2)), ["d3", "d7"]);

  await person.drag("b7", "b8");
  await person.photograph("promotion");
  await page.click("#promotion [title=Stheno]");
  const moves = await person.moves(4);
  assert.deepEqual([moves[0], moves[2]], ["Sd3", "b8=S"]);

  const fen = await person.fen();
  await page.reload();
  assert.deepEqual(await person.moves(4), moves);
  assert.equal(await person.fen(), fen);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-pgn")]);
  const pgn = join(folder, download.suggestedFilename());
  await download.saveAs(pgn);
  const annotated = execFileSync(process.env.GORGON, ["analyse", "--depth", "3", pgn], {
    stdio: "pipe",
  });
  const words = String(annotated).split(/[\s!?]+/);
  for (const move of moves) assert.ok(words.includes(move), `${move} in ${annotated}`);

  await page.click("#new-game");
  await person.moves(0);
  await page.click("#show-load");
  await page.setInputFiles("#load-file", pgn);
  assert.deepEqual(await person.moves(4), moves);
});

pageTest("keys, take-back, undo, and the engine as White", async (person, page) => {
  await person.load("1. e4 e5 2. Ng3 Nd6");
  await person.moves(4);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await person.reads("#moves [aria-current]", "e5");
  await person.drag("d2", "d5");
  await person.drag("d2", "d4");
  assert.deepEqual(await person.moves(3), ["e4", "e5", "d4"]);
  await page.click("#notice-action");
  await person.moves(4);

  await page.selectOption("#side", "white");
  await page.click("#take-back");
  assert.deepEqual(await person.moves(2), ["e4", "e5"]);
  await page.fill("#typed-move", "Qh9");
  await page.keyboard.press("Enter");
  await person.reads("#notice", "Qh9");
  await page.fill("#typed-move", "f4");
  await page.keyboard.press("Enter");
  assert.equal((await person.moves(4))[2], "f4");

  await page.click("#new-game");
  await person.moves(0);
  await page.selectOption("#side", "black");
  await person.moves(1);
  assert.ok((await person.centre("a1"))[1] < (await person.centre("a8"))[1]);
  await page.click("#flip");
  assert.ok((await person.centre("a1"))[1] > (await person.centre("a8"))[1]);
});

pageTest("castling, a cancelled promotion, analysis and mate", async (person, page) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await person.chooseVariant("chess");
  await page.selectOption("#side", "both");
  await person.load("7k/P5pp/8/8/8/8/8/4K2R w K - 0 1");
  await person.drag("a7", "a8");
  await page.keyboard.press("Escape");
  await person.click("e1", "h1");
  await person.sees("R", "f1");
  await person.sees("P", "a7");
  await page.click("#copy-fen");
  await person.reads("#notice", "Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await person.fen());

  await page.click("#take-back");
  await person.moves(0);
  await page.check("#analyse");
  await person.reads("#lines b", "#1");
  assert.equal(await page.locator(".advice .arrow").count(), 3);
  await page.click("#lines button");
  await person.reads("#status", "White mates");
  await person.reads("#moves .result", "1-0");
});

pageTest("the engine plays itself in each family of games", async (person, page) => {
  await page.check("#analyse");
  for (const variant of ["stheno", "golden", "diamond", "star14"]) {
    await person.chooseVariant(variant);
    await page.selectOption("#side", "neither");
    await page.waitForSelector("#moves button.black");
    await page.click("#pause");
    await person.reads("#status", "to move");
    await page.waitForSelector("#lines button");
    await person.photograph(variant);
    const board = await page.locator("#board").boundingBox();
    assert.ok(board.y + board.height <= 760 && board.width > 600, JSON.stringify(board));
  }
});

pageTest(
  "in a narrow window a tap shows a push before a second one makes it",
  async (person, page) => {
    await person.load(PUSH_AND_PROMOTION);
    await person.tap("d1");
    await person.tap("d3");
    await person.reads("#caption", "Tap again");
    await person.photograph("narrow-push");
    await person.moves(0);
    await person.tap("d3");
    assert.equal((await person.moves(2))[0], "Sd3");

    await person.chooseVariant("star14");
    await person.tap("g3");
    await person.tap("g5");
    await person.moves(2);
    await page.check("#analyse");
    await page.waitForSelector("#lines button");
    await person.photograph("narrow-star14");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  },
  PHONE,
);

pageTest("text from files stays text, and bad input loses nothing", async (person, page) => {
  await person.chooseVariant("mine");
  await page.click("#show-rules");
  for (const part of ["#rules-title", "#rules-text", "#legend"]) await person.reads(part, MARKUP);
  await person.photograph("rules");
  await page.keyboard.press("Escape");

  await page.click("#show-load");
  await page.fill("#load-text", `[White "${MARKUP}"]\n\n1. e4 *\n\n[White "B"]\n\n1. e5 *\n`);
  await page.click("#load-go");
  await person.reads("#load-games :disabled", "Game 2, line 7");
  await person.photograph("load");
  await page.click("#load-games :enabled");
  await person.reads("#game-name", MARKUP);

  await page.click("#show-load");
  await page.fill("#load-text", "8/8/8 w - - 0 1");
  await page.click("#load-go");
  await person.reads("#load-error", "FEN");
  await page.reload();
  assert.deepEqual(await person.moves(1), ["e4"]);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

pageTest("the game goes on after the server was out of reach", async (person, page) => {
  await page.route("**/api/search", (route) => route.abort(), { times: 1 });
  await person.click("e2", "e4");
  await person.reads("#notice", "Gorgon does not answer");
  await page.click("#notice-action");
  await person.moves(2);
});
