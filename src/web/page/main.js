// Puts the page together.

import { Analysis } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { connectControls, drawControls } from "./controls.js";
import { connectFiles } from "./files.js";
import { Hand } from "./hand.js";
import { drawMoveList } from "./move-list.js";
import { notifyError } from "./notice.js";
import { Session } from "./session.js";

async function start() {
  const menu = await api.menu();
  const session = await Session.open(menu.variants[0].name);
  const board = new Board(session.view);
  const hand = new Hand(board, session);
  const analysis = new Analysis(board, session);
  let shown = session.view;

  session.onchange = () => {
    const { state, view } = session;
    const [lastMove, undone] = [view.history[state.ply - 1], shown.history[state.ply]];
    const { dropped } = hand;
    hand.reset();
    board.show(view, lastMove, state.flipped);
    if (view.previousFen === shown.fen) board.animate(lastMove, dropped);
    else if (shown.previousFen === view.fen && undone) board.animateBack(undone);
    shown = view;
    drawControls(session);
    drawMoveList(session);
    analysis.refresh();
  };
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") hand.reset();
  });
  connectControls(session, menu);
  connectFiles(session, menu.maxBytes);
  session.start();
}

start().catch((error) => notifyError(error, () => location.reload()));
