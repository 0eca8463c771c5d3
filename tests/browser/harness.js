// Starts `gorgon serve` and Chromium, and gives the tests a person's verbs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
export const folder = mkdtempSync(join(tmpdir(), "gorgon-browser-"));

const USER_VARIANT = `format = 1
inherits = "chess"
title = "${MARKUP}"
description = "${MARKUP}"
pieces.Q = { name = "${MARKUP}", moves = "BN" }
`;

let server, browser, address;

before(async () => {
  const variants = join(folder, "mine.toml");
  writeFileSync(variants, USER_VARIANT);
  const args = ["serve", "--port", "0", "--no-open", "--variants", variants];
  server = spawn(process.env.GORGON, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(server.stdout), "line");
  [address] = line.match(/http:\S+/);
  const flags = ["--disable-gpu", "--disable-quic", "--disable-sync"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: flags });
});

after(async () => {
  server?.kill();
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/**
 * A test on a fresh page. It also fails on a script error or a request to another server.
 * @param {string} name
 * @param {(person: Person, page: import("playwright-core").Page) => Promise<void>} run
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export function pageTest(name, run, options) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 760 },
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().includes(address)) faults.push(request.url());
    });
    try {
      await page.goto(address);
      const person = new Person(page);
      await person.sees("S", "a1");
      await run(person, page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

class Person {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  async centre(square) {
    const box = await this.page.locator(`#board rect[data-square=${square}]`).first().boundingBox();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  async hover(square) {
    await this.page.mouse.move(...(await this.centre(square)), { steps: 2 });
  }

  async click(...squares) {
    for (const square of squares) await this.page.mouse.click(...(await this.centre(square)));
  }

  async tap(square) {
    await this.page.touchscreen.tap(...(await this.centre(square)));
  }

  async drag(from, to) {
    await this.hover(from);
    await this.page.mouse.down();
    await this.hover(to);
    await this.page.mouse.up();
  }

  async load(text) {
    await this.page.click("#show-load");
    await this.page.fill("#load-text", text);
    await this.page.click("#load-go");
    await this.page.waitForSelector("#load", { state: "hidden" });
  }

  async chooseVariant(name) {
    const [title] = await this.page.locator(`#variant option[value=${name}]`).allTextContents();
    await this.page.selectOption("#variant", name);
    await this.page.waitForFunction((title) => document.title === `${title} · Gorgon`, title);
  }

  sees(letter, square, style = "piece") {
    return this.page.waitForSelector(`.${style}[data-piece="${letter}"][data-square=${square}]`);
  }

  reads(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** Waits until the move list has just so many half-moves, and returns them. */
  async moves(count) {
    const hasCount = (count) => document.querySelectorAll("#moves button").length === count;
    await this.page.waitForFunction(hasCount, count);
    return this.page.$$eval("#moves button", (cells) => cells.map((cell) => cell.firstChild.data));
  }

  fen() {
    return this.page.getAttribute("#board", "aria-label").then((label) => label.split(": ").at(-1));
  }

  async photograph(name) {
    const { SCREENSHOTS } = process.env;
    if (!SCREENSHOTS) return;
    const path = join(SCREENSHOTS, `${name}.png`);
    await this.page.screenshot({ path, fullPage: true, animations: "disabled" });
  }
}
