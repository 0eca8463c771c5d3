// The buttons, menus and keys, and the line that says whose turn it is.

import { button, capitalised, element, find, html, imageOf, isEditing } from "./dom.js";
import { notifyError } from "./notice.js";

/** @import { Session } from "./session.js" */

const [variant, side, level] = ["variant", "side", "level"].map((id) =>
  find(id, HTMLSelectElement),
);
const analyse = find("analyse", HTMLInputElement);

/** @type {Record<string, string>} */
const BUTTON_OF_KEY = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  ArrowUp: "first",
  ArrowDown: "last",
  Home: "first",
  End: "last",
  f: "flip",
};

/**
 * @param {Session} session
 * @param {{variants: {name: string, title: string}[], levels: string[]}} menu
 */
export function connectControls(session, menu) {
  variant.append(...menu.variants.map(({ name, title }) => new Option(title, name)));
  level.append(
    ...menu.levels.map((name, index) => new Option(`${index + 1} · ${name}`, `${index + 1}`)),
  );
  const newGame = () =>
    session.newGame(variant.value).catch((error) => {
      notifyError(error);
      drawControls(session);
    });
  variant.onchange = button("new-game").onclick = newGame;
  side.onchange = () => session.chooseSide(side.value);
  level.onchange = () => session.update({ level: Number(level.value) });
  analyse.onchange = () => session.update({ analysing: analyse.checked });
  button("pause").onclick = () => session.update({ paused: !session.state.paused });
  button("flip").onclick = () => session.update({ flipped: !session.state.flipped });
  button("take-back").onclick = () => session.takeBack();
  button("first").onclick = () => session.step(-Infinity);
  button("previous").onclick = () => session.step(-1);
  button("next").onclick = () => session.step(1);
  button("last").onclick = () => session.step(Infinity);
  button("show-rules").onclick = () => showRules(session.view.variant);
  addEventListener("keydown", (event) => {
    const id = BUTTON_OF_KEY[event.key];
    if (!id || event.ctrlKey || event.metaKey || event.altKey || isEditing()) return;
    // A menu keeps its keys, but for the two that would start a new game in mid-review.
    if (event.target instanceof HTMLSelectElement && !["previous", "next"].includes(id)) return;
    event.preventDefault();
    button(id).click();
  });
}

/** @param {Session} session */
export function drawControls(session) {
  const { state, view } = session;
  document.title = `${view.variant.title} · Gorgon`;
  variant.value = view.variant.name;
  side.value = state.side;
  level.value = String(state.level);
  level.disabled = state.side === "both";
  analyse.checked = state.analysing;
  button("first").disabled = button("previous").disabled = state.ply === 0;
  button("last").disabled = button("next").disabled = session.atEnd;
  button("take-back").disabled = session.takeBackPly < 0;
  button("pause").hidden = state.side !== "neither" || Boolean(view.ending);
  button("pause").textContent = state.paused ? "Go on" : "Pause";
  element("status").textContent = statusOf(session);
  element("turn-disc").className = view.outcome ? (view.outcome.winner ?? "draw") : view.turn;
  element("turn-disc").classList.toggle("thinking", session.isThinking);
}

/** @param {Session} session */
function statusOf({ state, view, atEnd, isThinking }) {
  if (view.outcome) return view.outcome.reason;
  if (isThinking) return "Gorgon is thinking…";
  const turn =
    atEnd && state.side === view.turn ? "Your move" : `${capitalised(view.turn)} to move`;
  return turn + (view.check ? ": check!" : "") + (atEnd ? "" : " (earlier position)");
}

/** @param {import("./api.js").Variant} variant */
function showRules({ title, description, portrait, pieces }) {
  element("rules-title").textContent = title;
  element("rules-text").textContent = description;
  element("portrait").textContent = portrait;
  find("details", HTMLDetailsElement).open = !description;
  const whites = Object.entries(pieces).filter(([letter]) => letter === letter.toUpperCase());
  const entries = whites.map(([letter, piece]) => {
    const note = html("small", {}, letter);
    return html(
      "li",
      {},
      html("img", { src: imageOf(piece), alt: "" }),
      html("div", {}, piece.name, note),
    );
  });
  element("legend").replaceChildren(...entries);
  find("rules", HTMLDialogElement).showModal();
}
