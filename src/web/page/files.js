// FEN and PGN, in and out.

import * as api from "./api.js";
import { button, capitalised, element, find, html, isEditing, messageOf } from "./dom.js";
import { notify, notifyError } from "./notice.js";

/** @import { Session } from "./session.js" */

const dialog = find("load", HTMLDialogElement);
const field = find("load-text", HTMLTextAreaElement);
const picker = find("load-file", HTMLInputElement);

/**
 * @param {Session} session
 * @param {number} maxBytes The most that the server takes in one request.
 */
export function connectFiles(session, maxBytes) {
  /** @param {Blob} file */
  const loadPgn = async (file) => {
    if (file.size > maxBytes) throw new Error(`The PGN is larger than ${maxBytes / 2 ** 20} MiB.`);
    await offerGames(session, await api.readPgn(file, session.state.game.variant));
  };
  const loadText = async () => {
    const text = field.value.trim();
    if (!looksLikeFen(text)) return loadPgn(new Blob([text]));
    await session.loadFen(text);
    dialog.close();
  };
  button("show-load").onclick = () => openDialog("");
  button("load-go").onclick = () => loadText().catch(showError);
  button("load-choose").onclick = () => picker.click();
  picker.onchange = async () => {
    if (picker.files?.[0]) await loadPgn(picker.files[0]).catch(showError);
    picker.value = "";
  };
  addEventListener("paste", (event) => {
    if (isEditing()) return;
    event.preventDefault();
    openDialog(event.clipboardData?.getData("text") ?? "");
    loadText().catch(showError);
  });
  button("copy-fen").onclick = () => copyFen(session.view.fen);
  button("save-pgn").onclick = () => savePgn(session).catch(notifyError);
}

/** @param {string} text */
function looksLikeFen(text) {
  return /^[^\s[{;]*\/[^\n]*$/.test(text);
}

/** @param {string} text */
function openDialog(text) {
  field.value = text;
  showError("");
  dialog.showModal();
}

/** @param {unknown} error */
function showError(error) {
  element("load-error").textContent = capitalised(messageOf(error));
  element("load-games").replaceChildren();
}

/**
 * Loads the only game, or lists them all to choose from.
 * @param {Session} session
 * @param {api.LoadedGame[]} games
 */
async function offerGames(session, games) {
  /** @param {api.LoadedGame} loaded */
  const load = async (loaded) => {
    if ("error" in loaded) throw new Error(loaded.error);
    await session.loadGame(loaded);
    dialog.close();
  };
  if (games.length === 1) return load(games[0]);
  const choices = games.map((loaded, index) => {
    if ("error" in loaded) return html("button", { disabled: true }, capitalised(loaded.error));
    const label = `${index + 1}. ${loaded.name || "Unnamed game"} (${loaded.game.variant})`;
    return html("button", { onclick: () => load(loaded).catch(showError) }, label);
  });
  showError("");
  element("load-games").append(...choices);
}

/** @param {string} fen */
async function copyFen(fen) {
  try {
    await navigator.clipboard.writeText(fen);
    notify(`Copied ${fen}`);
  } catch {
    openDialog(fen);
    field.select();
    showError("The browser keeps the page from the clipboard. Copy the FEN from here.");
  }
}

/** @param {Session} session */
async function savePgn({ state }) {
  /** @param {api.Color} color */
  const player = (color) =>
    ["both", color].includes(state.side) ? "Human" : `Gorgon level ${state.level}`;
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const own = {
    Date: date.map((part) => String(part).padStart(2, "0")).join("."),
    White: player("white"),
    Black: player("black"),
  };
  const tags = state.tags.length > 0 ? state.tags : Object.entries(own);
  const href = URL.createObjectURL(await api.writePgn(state.game, tags));
  html("a", { href, download: `gorgon-${state.game.variant}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
