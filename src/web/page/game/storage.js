// JSON in the browser's storage, which may be full, damaged or forbidden.
//
// What the page stores, each with its format:
//
// - `gorgon.game.ID`, `gorgon.current`, 3: A game, and the tab's. Formats 1 and 2 are upgraded.
// - `gorgon.design.ID`, 1: A design.
// - `gorgon.preferences`, 1: Side, level and sound.
// - `gorgon.waiting`, 1: What full storage has no room for.
// - `gorgon` in IndexedDB, 1: The last file.
// - `#gorgon=1&…`, 1: `variant`, then `fen` and `rules` or `pgn` and `at`, and any `definition`.
//   `pgn` and `definition` are zlib in URL-safe base64.

import { element } from "../dom.js";

/** @typedef {"localStorage" | "sessionStorage"} Area The browser's, or this tab's. */

/** Where the tab keeps what the browser has no room for, so that it outlasts a reload. */
const WAITING = "gorgon.waiting";

/** @type {Record<Area, Map<string, string>>} What has found no room yet. It is read as if it had. */
const waiting = { localStorage: new Map(), sessionStorage: new Map() };
waiting.localStorage = new Map(read("sessionStorage", WAITING, 1)?.entries);

/** `crypto.randomUUID` is missing from a site that is served without TLS. */
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @param {Area} area
 * @param {string} key
 * @param {number} format Any other is left alone, since it may be a later release's.
 */
export function read(area, key, format) {
  try {
    const value = JSON.parse(waiting[area].get(key) ?? window[area].getItem(key) ?? "null");
    return value?.format === format ? value : undefined;
  } catch (error) {
    console.warn(`What is stored as ${key} cannot be read.`, error);
    return undefined;
  }
}

/**
 * All that the browser keeps under a prefix, the last changed first.
 * @template {{changed: number}} T
 * @param {string} prefix
 * @param {(key: string) => T | undefined} readOne
 */
export function readAll(prefix, readOne) {
  const keys = new Set(waiting.localStorage.keys());
  attempt(() => Object.keys(localStorage).forEach((key) => keys.add(key)));
  const values = [...keys].flatMap((key) => (key.startsWith(prefix) && readOne(key)) || []);
  return values.sort((one, other) => other.changed - one.changed);
}

/**
 * Nothing is ever dropped to make room: the person is told instead.
 * @param {Area} area
 * @param {string} key
 * @param {{format: number} & Record<string, unknown>} value
 */
export function write(area, key, value) {
  waiting[area].set(key, JSON.stringify(value));
  flush();
  return !waiting[area].has(key);
}

/** @param {string} key */
export function erase(key) {
  waiting.localStorage.delete(key);
  attempt(() => localStorage.removeItem(key));
  flush();
}

/** Stores whatever there is room for by now. */
export function flush() {
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    for (const [key, text] of waiting[area]) {
      if (attempt(() => window[area].setItem(key, text))) waiting[area].delete(key);
    }
  }
  const entries = [...waiting.localStorage];
  attempt(() => {
    if (entries.length === 0) sessionStorage.removeItem(WAITING);
    else sessionStorage.setItem(WAITING, JSON.stringify({ format: 1, entries }));
  });
  element("unsaved").hidden = entries.length + waiting.sessionStorage.size === 0;
}

/** @param {() => void} action */
function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
