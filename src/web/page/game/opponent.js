// The engine as a player.

import * as api from "../api.js";
import { notifyError } from "../notice.js";

/** @import { Session } from "./session.js" */

/** The engine waits this long at least, so that each move can be followed. */
const REPLY_MILLIS = 650;

/** @param {Session} session */
export function connectOpponent(session) {
  let search = new AbortController();
  /** @type {unknown[]} */
  let task = [];
  session.listen(() => {
    const wanted = [session.isThinking, session.node, session.state.level];
    if (wanted.every((part, index) => part === task[index])) return;
    task = wanted;
    search.abort();
    if (session.isThinking) void reply(session, (search = new AbortController()).signal);
  });
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
async function reply(session, signal) {
  const { state, view, clock, node } = session;
  const left = clock.isLive && node === session.tree.end ? clock.left(view.turn) : undefined;
  const increment = state.clock?.increment ?? 0;
  const time = left === undefined ? undefined : { left: Math.floor(left), increment };
  try {
    // The wait is on the engine's clock, so it shrinks with that.
    const wait = Math.min(REPLY_MILLIS, (left ?? Infinity) / 200);
    const pause = new Promise((resolve) => setTimeout(resolve, wait));
    const search = api.search(session.gameTo(node), { level: state.level }, signal, time);
    const [{ best }] = await Promise.all([search, pause]);
    if (!best) throw new Error("Gorgon found no move.");
    await session.play(best, signal);
  } catch (error) {
    if (signal.aborted) return;
    session.update({ paused: true });
    notifyError(error, () => session.goOn());
  }
}
