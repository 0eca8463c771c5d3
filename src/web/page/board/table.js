// Keeps the board, and the banner at the end of a game, in step with the session.

import { button, element, find } from "../dom.js";
import { Board } from "./board.js";
import { Hand } from "./hand.js";

/** @import { Session } from "../game/session.js" */

/** @param {Session} session */
export function connectTable(session) {
  const board = new Board(find("board", SVGSVGElement), element("caption"));
  const hand = new Hand(board, session);
  const banner = element("banner");
  let { node, view } = session;
  /** @type {unknown[]} */
  let drawn = [];
  /** @type {{node?: unknown, tags?: unknown}} */
  let announced = {};

  session.listen(() => {
    const { ending } = session;
    const wanted = [session.view, session.state.flipped, session.mayMove, ending?.reason];
    // Anything else, such as a review's progress, must not take a piece out of the hand.
    if (wanted.every((part, index) => part === drawn[index])) return;
    // An ending is announced once, so that the last position can be studied in peace.
    const isNews = announced.node !== session.node || announced.tags !== session.state.tags;
    if (session.node !== node || wanted[3] !== drawn[3]) banner.hidden = !ending || !isNews;
    if (ending) announced = { node: session.node, tags: session.state.tags };
    drawn = wanted;

    const { dropped } = hand;
    hand.reset();
    board.show(session.variant, session.view, session.state.flipped);
    if (session.node.parent === node && session.view.last) {
      board.animate(session.view.last, dropped);
    } else if (node.parent === session.node && view.last) board.animateBack(view.last);
    ({ node, view } = session);
    element("banner-result").textContent = ending?.result.replaceAll("1/2", "½") ?? "";
    element("banner-reason").textContent = ending?.reason ?? "";
    button("banner-review").hidden = !node.parent;
  });
  banner.onclick = () => (banner.hidden = true);
  board.element.addEventListener("pointerdown", () => (banner.hidden = true));
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    hand.reset();
    banner.hidden = true;
  });
  return board;
}
