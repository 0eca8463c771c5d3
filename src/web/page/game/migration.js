// Format 1 kept one game, with no variations, under one key: the tab's own and the browser's last.

import * as api from "../api.js";
import { read } from "./storage.js";
import { keep, makeCurrent, newRecord, recentGames } from "./store.js";
import { playerName, withPlayer } from "./tags.js";

/** @import { Stored } from "./store.js" */

const KEY = "gorgon";

/** Moves the games of format 1 to the recent games. An old key goes only once its game is safe. */
export function migrate() {
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const old = read(area, KEY, 1)?.state;
    if (!Array.isArray(old?.game?.moves)) continue;
    const record = converted(old);
    const contentOf = (/** @type {Stored} */ { game, tags, nodes }) =>
      JSON.stringify([game, tags, nodes.map(({ text }) => text)]);
    record.id = recentGames().find((one) => contentOf(one) === contentOf(record))?.id ?? record.id;
    if (keep(record) && makeCurrent(area, record)) window[area].removeItem(KEY);
  }
}

/**
 * @param {Pick<Stored, "game" | "tags" | "side" | "level" | "paused" | "flipped" | "analysing">
 *   & {ply: number}} old
 */
function converted({ game, ply, tags = [], side, level, paused, flipped, analysing }) {
  const nodes = [{}, ...game.moves.map((text, parent) => ({ parent, text }))];
  const moves = { nodes, at: ply, head: game.moves.length };
  const settings = { side, level, paused, flipped, analysing };
  const own = tags.length === 0;
  // Format 1 named the players of a game of its own by the menus.
  for (const color of own ? /** @type {const} */ (["white", "black"]) : []) {
    tags = withPlayer(tags, color, playerName(!["both", color].includes(side), level));
  }
  return newRecord({ ...game, moves: [] }, { kept: true, own, tags, ...moves, ...settings });
}

/**
 * A migrated game's moves are bare coordinates until it is first opened: SAN takes the rules, and
 * its variant may not be loaded at the time of the migration.
 * @param {Stored} record
 * @returns {Promise<api.ListedNode[]>}
 */
export async function describedNodes({ game, nodes }) {
  if (nodes.length === 1 || nodes[1].san) return nodes;
  const moves = nodes.slice(1).map(({ text = "" }) => text);
  const history = await api.history({ ...game, moves });
  return [{}, ...history.map((move, parent) => ({ ...move, parent }))];
}
