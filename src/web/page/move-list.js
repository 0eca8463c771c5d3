// The moves of the game, each a button that shows the position after it.

import { element, html } from "./dom.js";

/** @param {import("./session.js").Session} session */
export function drawMoveList(session) {
  const { state, view } = session;
  const cells = view.history.flatMap((move, index) => {
    const ply = index + 1;
    const cell = html("button", { className: move.color, tabIndex: -1 }, move.san);
    cell.onclick = () => session.update({ ply });
    if (ply === state.ply) cell.ariaCurrent = "step";
    if (move.push) cell.append(html("small", { title: move.push.words }, move.push.label));
    const startsRow = move.color === "white" || index === 0;
    return startsRow ? [html("span", { className: "number" }, `${move.number}.`), cell] : [cell];
  });
  const result = view.ending?.result ?? new Map(state.tags).get("Result") ?? "*";
  if (result !== "*") cells.push(html("span", { className: "result" }, result));

  const list = element("moves");
  list.replaceChildren(...cells);
  // Not scrollIntoView, which in a narrow window would scroll the board out of sight.
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  Object.assign(element("game-name"), {
    hidden: !state.name,
    textContent: state.name,
    title: state.name,
  });
}
