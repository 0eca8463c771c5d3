// Starts a server and Chromium, and gives each test a fresh page.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { Person } from "./person.js";
import { IS_STATIC, startServer } from "./server.js";

export const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
/** The Stheno can push the pawn on d5 back. Black has no check, and cannot stop b8. */
export const PUSH_AND_PROMOTION = "9k/*P5pp*/*8*/*2p5*/*8*/*8*/*6PP*/3S5K w - - 0 1";
export const DESKTOP = { viewport: { width: 1200, height: 760 } };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
/** Only a test that fails waits this long. */
export const PATIENCE_MILLIS = Number(process.env.PATIENCE_MILLIS ?? 120_000);

export const folder = mkdtempSync(join(tmpdir(), "gorgon-browser-"));
export const USER_FILE = join(folder, "mine.toml");

const USER_VARIANT = `format = 1
inherits = "chess"
title = "${MARKUP}"
description = "${MARKUP}"
pieces.Q = { name = "${MARKUP}", moves = "BN" }
`;

export let server;
let browser;

before(async () => {
  writeFileSync(USER_FILE, USER_VARIANT);
  server = await startServer(0, "--variants", USER_FILE);
  const args = ["--disable-gpu", "--disable-quic", "--disable-sync"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

after(async () => {
  await server?.stop();
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/**
 * A test on a fresh page. It also fails on a script error or a request to another machine.
 * @param {string} name
 * @param {(person: Person, page: import("playwright-core").Page) => Promise<void>} run
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export function pageTest(name, run, device = DESKTOP) {
  testOnPage(name, run, device, async () => {});
}

/** A `pageTest` that watches, delays or alters requests. A static site echoes them over HTTP. */
export function requestTest(name, run, device = DESKTOP) {
  testOnPage(name, run, device, (context) => IS_STATIC && exposeRequests(context));
}

/** The static site sends no requests, so each is echoed on its way to the site's own back end. */
async function exposeRequests(context) {
  const body = `import * as site from "./backend.js?own";
    export const { advice } = site;
    export async function send(route, options) {
      const echo = await fetch("api/" + route, options);
      const isText = typeof options?.body === "string";
      return site.send(route, isText ? { ...options, body: await echo.text() } : options);
    }`;
  const script = { contentType: "text/javascript", body };
  await context.route(/\/backend\.js$/, (route) => route.fulfill(script));
  await context.route("**/api/**", (route) =>
    route.fulfill({ body: route.request().postData() ?? "" }),
  );
}

function testOnPage(name, run, device, prepare) {
  test(name, async () => {
    const context = await browser.newContext(device);
    const faults = [];
    context.setDefaultTimeout(PATIENCE_MILLIS);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
    });
    try {
      await prepare(context);
      const person = await Person.visit(context, server.address);
      await run(person, person.page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
