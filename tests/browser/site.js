// What only the static site has. Run it with scripts/check/site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { folder, pageTest, server } from "./harness.js";
import { startSite } from "./server.js";

const IS_QUICK = Boolean(process.env.QUICK_SITE);
const START = { variant: "stheno", fen: null, moves: [] };

test("what every visit fetches is under 5 MB compressed", { skip: IS_QUICK && "an unoptimised build" }, () => {
  const entries = readdirSync(server.folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && !entry.name.endsWith(".nnue"));
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  const size = sizes.reduce((sum, one) => sum + one);
  console.log(`${files.length} files, ${size} bytes with gzip`);
  assert.ok(size > 1e5 && size < 5e6);
});

/** The nodes of `gorgon bench`, and the CPU time of its whole process. */
function nativeBench() {
  const timed = 'TIMEFORMAT="%U %S"; { time "$GORGON" bench; } 2>&1';
  const output = String(
    execFileSync("bash", ["-c", timed], { env: { ...process.env, LC_ALL: "C" } }),
  );
  const [, nodes, user, system] = output.match(/(\d+) nodes \d+ nps\n(\S+) (\S+)\n$/).map(Number);
  return { nodes, seconds: user + system };
}

/** The same in a worker, with the CPU time of all the browser's pages. */
async function siteBench(page) {
  const browser = await page.context().browser().newBrowserCDPSession();
  const spent = async () => {
    const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer");
  };
  const before = new Map((await spent()).map(({ id, cpuTime }) => [id, cpuTime]));
  const { nodes } = await page.evaluate(async () =>
    (await (await import("./backend.js")).send("bench:")).json(),
  );
  const since = ({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0);
  return { nodes, seconds: (await spent()).map(since).reduce((sum, one) => sum + one) };
}

pageTest("the bench signature is the native one", async (person, page) => {
  const ratios = [];
  for (let round = 0; round < (IS_QUICK ? 1 : 5); round++) {
    const [native, site] = [nativeBench(), await siteBench(page)];
    assert.equal(site.nodes, native.nodes);
    ratios.push(native.seconds / site.seconds);
    const [ours, theirs] = [site, native].map(({ seconds }) => seconds.toFixed(2));
    console.log(`${site.nodes} nodes in ${ours} s of CPU time, natively ${theirs} s`);
  }
  const median = ratios.sort((one, other) => one - other)[ratios.length >> 1];
  console.log(`The median rate is ${Math.round(100 * median)}% of the native one.`);
});

pageTest("an unwanted search ends with its worker, and the next gets another", async (_, page) => {
  const hired = page.waitForEvent("worker");
  await page.evaluate(async (game) => {
    const api = await import("./api.js");
    const search = (millis, signal) => api.search(game, { millis }, signal);
    await search(1);
    window.unwanted = new AbortController();
    window.searches = Promise.allSettled([search(10_000, window.unwanted.signal), search(50)]);
  }, START);
  const ended = (await hired).waitForEvent("close");
  await page.evaluate(() => window.unwanted.abort());
  await ended;
  const [first, second] = await page.evaluate(() => window.searches);
  assert.deepEqual([first.status, second.value.lines.length], ["rejected", 3]);
});

pageTest("an inventor's site opens with their game and its network", async (person, page) => {
  const file = join(folder, "invented.toml");
  copyFileSync("tests/data/v1.nnue", join(folder, "own.nnue"));
  const rules = readFileSync("tests/data/pawns.toml", "utf8").replace(/^title.*/m, "");
  writeFileSync(file, `title = "Invented"\nnetwork = "own.nnue"\n${rules}`);
  const own = await startSite(0, "--variants", file);
  try {
    await page.goto(own.address);
    await person.reads("#variant", "Invented");
    await page.selectOption("#side", "black");
    await person.moves(1);
    await page.check("#analyse");
    await person.reads("#source", /Depth \d+ · Evaluation: the network networks\/1.nnue/);

    rmSync(join(own.folder, "networks/1.nnue"));
    await page.reload();
    await person.reads("#notice", "networks/1.nnue cannot be had: 404");
  } finally {
    await own.stop();
  }
});

pageTest("a game's network is fetched when it is needed", async (_, page) => {
  const own = await startSite(0);
  const evaluation = (variant) =>
    page.evaluate(
      async (game) => {
        const rules = (await import("./api.js")).rules(game);
        return rules.then((found) => found.evaluation).catch((error) => error.message);
      },
      { ...START, variant },
    );
  try {
    await page.goto(own.address);
    rmSync(join(own.folder, "networks/built-in/atomic.nnue"));
    assert.match(await evaluation("horde"), /the built-in network/);
    assert.match(await evaluation("atomic"), /built-in\/atomic.nnue cannot be had: 404/);
    assert.match(await evaluation("omega"), /the built-in general network/);
  } finally {
    await own.stop();
  }
});

pageTest("each visit has its own random numbers", async (person, page) => {
  const fens = new Set();
  for (let visit = 0; visit < 4; visit++) {
    await page.reload();
    const rules = async (game) => (await (await import("./api.js")).rules(game)).game.fen;
    fens.add(await page.evaluate(rules, { ...START, variant: "chess960" }));
  }
  assert.ok(fens.size > 1);
});
