// The game on the board, and all that a person or the engine can do to it.

import * as api from "./api.js";
import { messageOf } from "./dom.js";
import { clearError, notify, notifyError } from "./notice.js";
import { FIRST_VISIT, restore, save } from "./storage.js";

/** @import { State } from "./storage.js" */

/** The engine waits this long at least, so that each move can be followed. */
const REPLY_MILLIS = 650;

export class Session {
  /**
   * Opens the game of the last visit.
   * @param {string} fallback A variant that is sure to exist.
   * @returns {Promise<Session>}
   */
  static async open(fallback) {
    const state = restore();
    try {
      const view = await api.view(state.game, state.ply);
      return new Session({ ...state, game: view.game }, view);
    } catch (error) {
      // Nothing is saved until the next action, so a restart with the right flags recovers it.
      notifyError(`The saved game cannot be shown: ${messageOf(error)}`);
      const view = await api.view({ variant: fallback, fen: null, moves: [] }, 0);
      return new Session({ ...FIRST_VISIT, game: view.game }, view);
    }
  }

  /** @type {() => void} */
  onchange = () => {};
  #search = new AbortController();
  /** The newest state asked for. It is ahead of `state` while the server works on it. */
  #wanted;

  /**
   * @param {State} state
   * @param {api.View} view
   */
  constructor(state, view) {
    this.state = state;
    this.view = view;
    this.#wanted = state;
  }

  get atEnd() {
    return this.state.ply === this.state.game.moves.length;
  }

  get isPersonsTurn() {
    return !this.view.outcome && ["both", this.view.turn].includes(this.state.side);
  }

  get isThinking() {
    return this.atEnd && !this.view.outcome && !this.isPersonsTurn && !this.state.paused;
  }

  /** The game up to the position that is shown. */
  get gameSoFar() {
    const { game, ply } = this.state;
    return { ...game, moves: game.moves.slice(0, ply) };
  }

  /** How many moves to keep so that it is the person's turn again; negative if there is no way. */
  get takeBackPly() {
    const { side } = this.state;
    const isAny = side === "both" || side === "neither";
    return this.view.history.findLastIndex((move) => isAny || move.color === side);
  }

  start() {
    this.onchange();
    void this.#reply();
  }

  /**
   * Changes the state if the server accepts the result, and otherwise rejects and changes nothing.
   * @param {Partial<State>} change
   */
  async #apply(change) {
    const wanted = (this.#wanted = { ...this.#wanted, ...change });
    const before = this.state;
    const moved = wanted.game !== before.game || wanted.ply !== before.ply;
    let view = this.view;
    try {
      if (moved) view = await api.view(wanted.game, wanted.ply);
    } catch (error) {
      if (this.#wanted === wanted) this.#wanted = this.state;
      throw error;
    }
    if (this.#wanted !== wanted) return;
    if (moved) clearError();
    this.state = this.#wanted = { ...wanted, game: view.game };
    this.view = view;
    save(this.state);
    this.onchange();
    if (moved || ["side", "level", "paused"].some((key) => key in change)) void this.#reply();
  }

  /** @param {Partial<State>} change */
  update(change) {
    this.#apply(change).catch(notifyError);
  }

  /**
   * A change that drops moves, which can therefore be undone.
   * @param {Partial<State>} change
   * @param {string} message
   */
  async #replace(change, message) {
    const before = this.state;
    await this.#apply(change);
    if (before.game.moves.length > 0) {
      notify(message, { label: "Undo", run: () => this.update(before) });
    }
  }

  async #reply() {
    this.#search.abort();
    if (!this.isThinking) return;
    const { signal } = (this.#search = new AbortController());
    const { game, level } = this.state;
    try {
      const pause = new Promise((resolve) => setTimeout(resolve, REPLY_MILLIS));
      const [{ best }] = await Promise.all([api.search(game, { level }, signal), pause]);
      if (signal.aborted || !best) return;
      // The person got in first. If that comes to nothing, the engine still has to move.
      if (this.#wanted !== this.state)
        setTimeout(() => signal.aborted || this.#reply(), REPLY_MILLIS);
      else await this.#apply(this.#adding(best));
    } catch (error) {
      if (!signal.aborted) notifyError(error, () => void this.#reply());
    }
  }

  /**
   * @param {string} move
   * @returns {Partial<State>}
   */
  #adding(move) {
    const game = this.gameSoFar;
    game.moves.push(move);
    return { game, ply: game.moves.length, ...this.#withoutResult() };
  }

  /** A loaded game's result says nothing of a game that goes another way. */
  #withoutResult() {
    return { tags: this.state.tags.filter(([name]) => !["Result", "Termination"].includes(name)) };
  }

  /** @param {string} move In coordinates or SAN. */
  async play(move) {
    if (!this.isPersonsTurn || this.#wanted !== this.state) return;
    const { ply } = this.state;
    const recorded = this.view.history[ply];
    if (!recorded) return this.#apply(this.#adding(move));
    if (this.state.side === "both" && [recorded.text, recorded.san].includes(move)) {
      return this.#apply({ ply: ply + 1 });
    }
    return this.#replace(this.#adding(move), "The later moves were replaced.");
  }

  /** @param {number} plies Forwards or backwards; any excess is ignored. */
  step(plies) {
    const { game, ply } = this.#wanted;
    this.update({ ply: Math.max(0, Math.min(game.moves.length, ply + plies)) });
  }

  takeBack() {
    const { game, side } = this.state;
    const ply = this.takeBackPly;
    const shorter = { ...game, moves: game.moves.slice(0, ply) };
    this.update({ game: shorter, ply, paused: side === "neither", ...this.#withoutResult() });
  }

  /** @param {string} side */
  chooseSide(side) {
    const flipped = side === "black" || (side !== "white" && this.state.flipped);
    this.update({ side, flipped, paused: false });
  }

  /** @param {string} variant */
  newGame(variant) {
    const game = { variant, fen: null, moves: [] };
    return this.#replace({ game, name: "", tags: [], ply: 0, paused: false }, "New game.");
  }

  /**
   * The engine is kept from moving at once in a position that was loaded to be looked at.
   * @param {string} fen
   */
  async loadFen(fen) {
    const game = { ...this.state.game, fen, moves: [] };
    const { turn } = await api.view(game, 0);
    const side = this.state.side === "both" ? "both" : turn;
    const change = { game, name: "", tags: [], ply: 0, side, paused: false };
    return this.#replace({ ...change, flipped: turn === "black" }, "Position loaded.");
  }

  /** @param {Pick<State, "game" | "name" | "tags">} loaded */
  loadGame({ game, name, tags }) {
    const change = { game, name, tags, ply: game.moves.length, side: "both", paused: false };
    return this.#replace(change, "Game loaded.");
  }
}
