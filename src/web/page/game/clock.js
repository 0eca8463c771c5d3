// The players' clocks. A side's time is the [%clk] of its last move, less what it has spent since.

import { clockOf } from "./comments.js";
import { pathTo } from "./tree.js";

/** @import { Color } from "../api.js" */
/** @import { Session } from "./session.js" */
/** @import { Node } from "./tree.js" */

export class Clock {
  #session;
  /** @type {number | undefined} When the time was last counted, if it is running. */
  #counted;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** The game is on a clock, and has not ended. */
  get isLive() {
    return Boolean(this.#session.state.clock) && !this.#session.result;
  }

  /** Whose time is running. It starts with the first move, and the engine's stops while it waits. */
  get running() {
    const session = this.#session;
    const { head, endView, tree } = session;
    const isOn = this.isLive && !session.state.paused && head.parent && head === tree.end;
    const isThinking = session.isPersons(endView.turn) || session.node === head;
    return isOn && isThinking ? endView.turn : undefined;
  }

  /** Charges the time since the last call. To be called whenever the clock may start or stop. */
  settle() {
    const now = performance.now();
    if (this.#counted !== undefined) this.#session.state.spent += now - this.#counted;
    this.#counted = this.running ? now : undefined;
  }

  /**
   * A side's time as recorded up to a node.
   * @param {Color} color
   * @param {Node} node
   */
  recorded(color, node) {
    const own = pathTo(node).filter((move) => move.color === color);
    const last = own.findLast(({ comments }) => clockOf(comments) !== undefined);
    return last ? clockOf(last.comments) : this.#session.state.clock?.base;
  }

  /**
   * A side's time now, at the end of the main line.
   * @param {Color} color
   */
  left(color) {
    const { state, tree, endView } = this.#session;
    this.settle();
    const recorded = this.recorded(color, tree.end);
    const spent = color === endView.turn ? state.spent : 0;
    return recorded === undefined ? undefined : Math.max(0, recorded - spent);
  }

  /**
   * The mover's time after a move that is made now, if the game is on a clock.
   * @param {Color} color
   */
  press(color) {
    const { clock } = this.#session.state;
    return clock ? (this.left(color) ?? 0) + clock.increment : undefined;
  }
}
