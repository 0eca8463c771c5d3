// The list of the games that the browser keeps.

import { button, element, html, input, matches } from "../dom.js";
import { resumed } from "../game/opening.js";
import { forget, keep, recentGames } from "../game/store.js";
import { tagOf } from "../game/tags.js";
import { dismiss } from "../notice.js";
import { Dialog } from "./dialog.js";
import { gameRow } from "./game-row.js";

/** @import { Session } from "../game/session.js" */
/** @import { Stored } from "../game/store.js" */

/** @param {Session} session */
export function connectRecent(session) {
  const dialog = new Dialog("recent");
  /** @param {Stored} record */
  const open = (record) => {
    // Another tab may have gone on with it since the list was drawn.
    const newest = recentGames().find(({ id }) => id === record.id) ?? record;
    dismiss();
    return dialog.closeAfter(session.open(resumed(newest)));
  };
  /** @param {Stored} record */
  const entry = (record) => {
    const isShown = record.id === session.state.id;
    const row = gameRow(summaryOf(record), () => open(record));
    const toggle = html("button", { className: "quiet", disabled: isShown });
    toggle.textContent = isShown ? "Shown" : "Delete";
    toggle.onclick = () => {
      if (row.disabled) keep(record);
      else forget(record);
      row.disabled = !row.disabled;
      toggle.textContent = row.disabled ? "Restore" : "Delete";
    };
    return html("li", {}, row, toggle);
  };
  const list = () => {
    const fits = (/** @type {Stored} */ record) =>
      matches(input("recent-search").value, ...Object.values(summaryOf(record)).map(String));
    element("recent-games").replaceChildren(...recentGames().filter(fits).map(entry));
  };
  input("recent-search").oninput = list;
  button("show-recent").onclick = () => {
    input("recent-search").value = "";
    list();
    dialog.open();
  };
}

/** @param {Stored} record */
function summaryOf({ title, tags, nodes, ruled, changed, own }) {
  const players = ["White", "Black"].map((color) => tagOf(tags, color));
  const names = players.some(Boolean) ? players.map((name) => name || "?").join(" – ") : "";
  // The main line is stored first, and ends where a node does not follow its parent.
  const next = nodes.findIndex(({ parent }, place) => place > 0 && parent !== place - 1);
  const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return {
    name: [names, tagOf(tags, "Event")].filter(Boolean).join(", "),
    title,
    date: (!own && tagOf(tags, "Date")) || when,
    result: tagOf(tags, "Result") || ruled,
    plies: (next < 0 ? nodes.length : next) - 1,
  };
}
