// The games that the browser keeps. Each has a key of its own, so that no tab overwrites another's.

import { read, readAll, write } from "./storage.js";

/** @import { Game, ListedNode, Tags } from "../api.js" */

/**
 * @typedef {object} State All of a game but its moves.
 * @property {string} id
 * @property {string} revision New with each edit, so that a tab can tell that another has edited.
 * @property {boolean} kept It is worth a place among the recent games, as a fresh start is not.
 * @property {boolean} own It was played here, and not loaded.
 * @property {Game} game The variant and the start position.
 * @property {Tags} tags
 * @property {string} side The person's: "white", "black", "both" or "neither".
 * @property {number} level
 * @property {boolean} paused
 * @property {boolean} flipped
 * @property {boolean} analysing
 * @property {{base: number, increment: number} | null} clock In milliseconds.
 * @property {number} spent The milliseconds that the side to move has used on this move.
 * @property {string} ruled The result by the rules, if they end the main line.
 *
 * @typedef {object} Moves
 * @property {ListedNode[]} nodes
 * @property {number} at The node that is shown.
 * @property {number} head The node where play goes on.
 *
 * @typedef {State & Moves & {format: number, title: string, changed: number}} Stored
 */

const FORMAT = 2;
const GAME = "gorgon.game.";
/** In a tab's storage, its own game. In the browser's, the one for a new tab to open. */
const CURRENT = "gorgon.current";

/**
 * @param {Game} game
 * @param {Partial<Stored>} [fields]
 * @returns {Stored}
 */
export function newRecord(game, fields) {
  return {
    format: FORMAT,
    id: crypto.randomUUID(),
    revision: "",
    changed: Date.now(),
    kept: false,
    own: true,
    title: game.variant,
    game,
    tags: [],
    side: "white",
    level: 1,
    paused: false,
    flipped: false,
    analysing: false,
    clock: null,
    spent: 0,
    ruled: "",
    nodes: [{}],
    at: 0,
    head: 0,
    ...fields,
  };
}

/** @returns {Stored[]} */
export function recentGames() {
  const isWhole = (/** @type {Stored} */ { game, nodes, tags }) =>
    game && Array.isArray(nodes) && Array.isArray(tags);
  return readAll(GAME, FORMAT).filter(isWhole);
}

/** @returns {Stored | undefined} */
export function tabsGame() {
  return read("sessionStorage", CURRENT, FORMAT);
}

/** @returns {Stored | undefined} */
export function latestGame() {
  const latest = read("localStorage", CURRENT, FORMAT);
  return read("localStorage", GAME + latest?.id, FORMAT) ?? (latest?.game ? latest : undefined);
}

/**
 * Stores a game. If another tab has edited it meanwhile, an edit here makes it a game of its own.
 * @param {Stored} record
 * @param {boolean} isEdited
 * @returns {Pick<State, "id" | "revision">} What it is now known by.
 */
export function save(record, isEdited) {
  const stored = read("localStorage", GAME + record.id, FORMAT);
  const isOutdated = stored && stored.revision !== record.revision;
  const known = {
    id: isOutdated && isEdited ? crypto.randomUUID() : record.id,
    revision: isEdited ? crypto.randomUUID() : record.revision,
  };
  const saved = { ...record, ...known };
  if (isEdited || !isOutdated) {
    if (record.kept) keep(saved);
    write("localStorage", CURRENT, record.kept ? { format: FORMAT, ...known } : saved);
  }
  write("sessionStorage", CURRENT, saved);
  return known;
}

/** @param {Stored} record */
export function keep(record) {
  return write("localStorage", GAME + record.id, record);
}

/**
 * @param {import("./storage.js").Area} area
 * @param {Stored} record
 */
export function makeCurrent(area, record) {
  return write(area, CURRENT, record);
}

/** @param {Stored} record */
export function forget({ id }) {
  localStorage.removeItem(GAME + id);
}
