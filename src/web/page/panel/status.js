// Whose turn it is, the last move, and the players with their clocks.

import { button, capitalised, element } from "../dom.js";
import { opponentOf } from "../game/session.js";
import { playerName, tagOf } from "../game/tags.js";
import { labelOf } from "../game/tree.js";

/** @import { Color } from "../api.js" */
/** @import { Session } from "../game/session.js" */

const TICK_MILLIS = 100;
const LOW_MILLIS = 10_000;
/** @type {Color[]} */
const COLORS = ["white", "black"];

/** @param {Session} session */
export function connectStatus(session) {
  session.listen(() => draw(session));
  button("pause").onclick = () =>
    isWaiting(session) ? session.goOn() : session.update({ paused: true });
  setInterval(() => tick(session), TICK_MILLIS);
  addEventListener("pagehide", () => {
    if (session.clock.running) session.changed();
  });
}

/**
 * Whether the engine or the clock would go on from the position shown, if asked.
 * @param {Session} session
 */
function isWaiting(session) {
  const { state, view, node, head, tree } = session;
  const isTimed = session.clock.isLive && node === tree.end;
  const hasWork = !session.isPersons(view.turn) || isTimed;
  return hasWork && !session.ending && (state.paused || node !== head);
}

/** @param {Session} session */
function draw(session) {
  const { state, view, node, ending } = session;
  document.title = `${session.variant.title} · Gorgon`;
  element("status").textContent = statusOf(session);
  element("last-move").textContent = node.parent
    ? `${labelOf(node)} ${node.push?.label ?? ""}`
    : "";
  element("turn").classList.toggle("ended", Boolean(ending));
  element("turn-disc").className = `disc ${ending ? (ending.winner ?? "draw") : view.turn}`;
  element("turn-disc").classList.toggle("thinking", session.isThinking);
  const mayPause = session.clock.running || (state.side === "neither" && session.isThinking);
  button("pause").hidden = !isWaiting(session) && !mayPause;
  button("pause").textContent = isWaiting(session) ? "Go on" : "Pause";
  for (const color of COLORS) {
    const playing = playerName(!session.isPersons(color), state.level);
    const name = tagOf(state.tags, color) || (state.own ? playing : capitalised(color));
    Object.assign(element(`${color}-name`), { textContent: name, title: name });
    const left = view.checksLeft?.[color];
    Object.assign(element(`${color}-checks`), {
      textContent: left === undefined ? "" : `${left}+`,
      title: `Checks that ${capitalised(color)} has yet to give: ${left}`,
      hidden: left === undefined,
    });
  }
  drawClocks(session);
}

/** @param {Session} session */
function statusOf(session) {
  const { state, view, node, head, ending } = session;
  if (ending) return ending.reason;
  if (session.isThinking) return "Gorgon is thinking…";
  if (state.paused && node === head && isWaiting(session)) return "Paused";
  const isYours = node === head && state.side === view.turn;
  return (
    (isYours ? "Your move" : `${capitalised(view.turn)} to move`) +
    (view.checked.length > 0 ? ": check!" : "")
  );
}

/** @param {Session} session */
function tick(session) {
  const { running } = session.clock;
  if (!running) return;
  drawClocks(session);
  if (session.clock.left(running) !== 0) return;
  const other = opponentOf(running);
  session.finish(session.endView.canMate[other] ? other : null, "time forfeit");
}

/** @param {Session} session */
function drawClocks({ clock, node, tree }) {
  for (const color of COLORS) {
    const isNow = clock.isLive || node === tree.end;
    const millis = isNow ? clock.left(color) : clock.recorded(color, node);
    const face = element(`${color}-clock`);
    face.textContent = millis === undefined ? "" : timeOf(millis);
    face.classList.toggle("running", clock.running === color);
    face.classList.toggle("low", (millis ?? Infinity) < LOW_MILLIS);
  }
}

/** @param {number} millis */
function timeOf(millis) {
  const seconds = Math.floor(millis / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const text = parts.map((part) => String(part).padStart(2, "0")).join(":");
  const tenths = millis < LOW_MILLIS ? `.${Math.floor(millis / 100) % 10}` : "";
  return text.replace(/^(00:)?0?/, "") + tenths;
}
