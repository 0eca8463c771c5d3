// The variants that the browser keeps: those designed in the page, and those of its recent games.

import { read, readAll, write } from "./storage.js";
import { recentGames } from "./store.js";

/** @import { Entry, Menu, PgnContext, Game } from "../api.js" */

/**
 * @typedef {Pick<Entry, "name" | "title"> & Partial<Entry> & {definition?: string}} Choice
 * @typedef {object} Design
 * @property {number} format
 * @property {string} id
 * @property {number} changed
 * @property {string} text
 * @property {Choice} [playable] What the text gave when it last had no mistakes.
 */

const FORMAT = 1;
const DESIGN = "gorgon.design.";

/** @returns {Design[]} */
export const designs = () => readAll(DESIGN, FORMAT);

/**
 * @param {string} text
 * @returns {Design}
 */
export const newDesign = (text) => ({ format: FORMAT, id: crypto.randomUUID(), changed: 0, text });

/**
 * If another tab has changed the design meanwhile, this becomes a design of its own.
 * @param {Design} design
 */
export function saveDesign(design) {
  const stored = read("localStorage", DESIGN + design.id, FORMAT);
  if (stored && stored.changed !== design.changed) design.id = crypto.randomUUID();
  const changed = Math.max(Date.now(), design.changed + 1);
  if (write("localStorage", DESIGN + design.id, { ...design, changed })) design.changed = changed;
}

/** @param {Design} design */
export function forgetDesign({ id }) {
  localStorage.removeItem(DESIGN + id);
}

/** @param {Menu} menu */
const namesIn = (menu) =>
  new Set(menu.groups.flatMap(({ games }) => games.map(({ name }) => name)));

/**
 * Every design that can be played, and any other variant that only a recent game still knows.
 * @param {Menu} menu
 * @returns {Choice[]}
 */
export function keptVariants(menu) {
  const kept = designs().flatMap(({ playable }) => playable ?? []);
  const names = namesIn(menu);
  for (const { name } of kept) names.add(name);
  for (const { title, game } of recentGames()) {
    if (!game.definition || names.has(game.variant)) continue;
    names.add(game.variant);
    kept.push({ name: game.variant, title, definition: game.definition });
  }
  return kept;
}

/**
 * A PGN names its variant and no more, so the page says what it knows by each name.
 * @param {Menu} menu
 * @param {Game} shown
 * @returns {PgnContext}
 */
export function pgnContext(menu, shown) {
  const served = namesIn(menu);
  const known = keptVariants(menu).filter(({ name }) => !served.has(name));
  known.unshift({ name: shown.variant, title: "", definition: shown.definition });
  const entries = known.flatMap(({ name, definition }) => (definition ? [[name, definition]] : []));
  return { shown: shown.variant, definitions: Object.fromEntries(entries.reverse()) };
}
