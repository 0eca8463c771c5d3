// The game on the board, and all that a person or the engine can do to it.

import * as api from "../api.js";
import { clearError, notifyError } from "../notice.js";
import { Clock } from "./clock.js";
import { clockComment, proseOf } from "./comments.js";
import { describedNodes } from "./migration.js";
import { save } from "./store.js";
import {
  pgnDate,
  playerName,
  resultOf,
  tagOf,
  taggedOutcome,
  withPlayer,
  withTags,
} from "./tags.js";
import { Tree, lineFrom, pathTo } from "./tree.js";

/** @import { State, Stored } from "./store.js" */
/** @import { Node } from "./tree.js" */

/** @param {api.Color} color */
export const opponentOf = (color) => (color === "white" ? "black" : "white");

/**
 * @param {api.Game} game
 * @param {Node} node
 * @param {string[]} further
 */
function gameTo(game, node, ...further) {
  return { ...game, moves: [...pathTo(node).map(({ text }) => text), ...further] };
}

/**
 * Fetches all that showing a stored game takes, or rejects if the back end refuses it.
 * @param {Stored} record
 */
export async function prepare(record) {
  const { game, ...rules } = await api.rules({ ...record.game, moves: [] });
  const tree = new Tree(await describedNodes({ ...record, game }));
  const nodes = tree.nodes();
  const [node, head] = [nodes[record.at] ?? tree.end, nodes[record.head] ?? tree.end];
  const [view, endView] = await Promise.all(
    [node, tree.end].map((at) => api.position(gameTo(game, at))),
  );
  /** @type {State} */
  const state = { ...record, game, ruled: endView.outcome?.result ?? "" };
  return { ...rules, state, tree, node, head, position: view, endView };
}

export class Session {
  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #saved = { revision: 0, tags: /** @type {api.Tags} */ ([]) };
  clock = new Clock(this);

  /** @param {Awaited<ReturnType<typeof prepare>>} prepared */
  constructor(prepared) {
    this.state = prepared.state;
    this.variant = prepared.variant;
    this.guide = prepared.guide;
    this.evaluation = prepared.evaluation;
    this.tree = prepared.tree;
    /** The node that is shown, and its position. */
    this.node = prepared.node;
    this.position = prepared.position;
    /** The node where play goes on. The engine waits while any other is shown. */
    this.head = prepared.head;
    /** The main line's last position. */
    this.endView = prepared.endView;
    this.#saved.tags = this.state.tags;
  }

  /** @param {() => void} listener It is called now, and after every change. */
  listen(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @type {[api.Position, api.Position] | undefined} */
  #continued;

  /** The position that is shown. A recorded game goes on past a draw that nobody claimed. */
  get view() {
    const { position } = this;
    if (!position.outcome || this.node.children.length === 0) return position;
    if (this.#continued?.[0] !== position) {
      this.#continued = [position, { ...position, outcome: null }];
    }
    return this.#continued[1];
  }

  /** How the game has ended in the position that is shown: by the rules, or as its tags say. */
  get ending() {
    const tagged = this.node === this.tree.end ? taggedOutcome(this.state.tags) : undefined;
    const { outcome } = this.view;
    return outcome && (!tagged || tagged.result === outcome.result) ? outcome : tagged;
  }

  get result() {
    return taggedOutcome(this.state.tags)?.result ?? this.state.ruled;
  }

  /** @param {api.Color} color */
  isPersons(color) {
    return ["both", color].includes(this.state.side);
  }

  get isThinking() {
    const isEngines = !this.isPersons(this.view.turn) && !this.ending;
    return isEngines && this.node === this.head && !this.state.paused;
  }

  /** While the engine waits, the person may move for it. */
  get mayMove() {
    return !this.view.outcome && !this.isThinking;
  }

  /** @param {Node} node */
  gameTo(node) {
    return gameTo(this.state.game, node);
  }

  /** Stores the game, and tells the listeners. */
  changed() {
    this.clock.settle();
    this.save();
    for (const listener of this.#listeners) listener();
  }

  save() {
    const { state, tree } = this;
    const isEdited = tree.revision !== this.#saved.revision || state.tags !== this.#saved.tags;
    this.#saved = { revision: tree.revision, tags: state.tags };
    const nodes = tree.nodes();
    const [at, head] = [nodes.indexOf(this.node), nodes.indexOf(this.head)];
    const now = isEdited ? { kept: true, changed: Date.now() } : {};
    const record = /** @type {Stored} */ (Object.assign(state, now, { title: this.variant.title }));
    Object.assign(state, save({ ...record, nodes: tree.listed(), at, head }, isEdited));
  }

  /** @param {Partial<State>} change */
  update(change) {
    this.clock.settle();
    Object.assign(this.state, change);
    this.changed();
  }

  /**
   * Actions that wait for the back end take turns, so that each starts from the last one's result.
   * One that fails changes nothing.
   * @param {() => Promise<unknown>} action
   */
  #inTurn(action) {
    const done = this.#queue.then(action).then(() => {
      clearError();
      this.changed();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Stored} record */
  open(record) {
    return this.#inTurn(async () => {
      const prepared = await prepare(record);
      this.clock.settle();
      if (this.state.kept) this.save();
      Object.assign(this, prepared);
      this.#saved = { revision: 0, tags: this.state.tags };
      this.clock = new Clock(this);
    });
  }

  /** @param {Node} node */
  async #show(node) {
    if (node === this.node) return;
    this.position = await api.position(this.gameTo(node));
    this.node = node;
  }

  /** @param {(shown: Node) => Node | undefined} choose It is asked when its turn comes. */
  go(choose) {
    const { tree } = this;
    const show = async () => tree === this.tree && this.#show(choose(this.node) ?? this.node);
    return this.#inTurn(show).catch(notifyError);
  }

  /** Lets play go on from the position that is shown. */
  goOn() {
    this.head = this.node;
    this.update({ paused: false });
  }

  /**
   * Plays a move. One that is already recorded here is followed, and any other starts a variation.
   * @param {string} text In coordinates or SAN.
   * @param {AbortSignal} [search] The engine's, if the move is the engine's.
   */
  play(text, search) {
    const { node } = this;
    return this.#inTurn(async () => {
      if (node !== this.node || (search ? search.aborted : !this.mayMove)) return;
      const position = await api.position(gameTo(this.state.game, node, text));
      if (!position.last || search?.aborted) return;
      const known = node.children.find((child) => child.text === position.last?.text);
      this.node = known ?? this.#add(position, position.last, Boolean(search));
      this.position = position;
      if (search || this.node.children.length === 0) this.head = this.node;
      if (this.state.side !== "neither") this.state.paused = false;
    });
  }

  /**
   * @param {api.Position} position
   * @param {api.Move} move
   * @param {boolean} isEngines
   */
  #add(position, move, isEngines) {
    const { tree, state, node } = this;
    if (node !== tree.end) return tree.add(node, move);
    // Play after a resignation or a flag is no part of the game: it branches at the last move.
    if (this.ending && node.parent) return tree.add(tree.add(node.parent, node), move);

    const left = this.clock.press(move.color);
    const added = tree.add(node, move);
    if (left !== undefined) added.comments = [clockComment(left)];
    this.#endAt(position);
    if (state.own) {
      const player = playerName(isEngines, state.level);
      const tags = withTags(state.tags, { Date: tagOf(state.tags, "Date") || pgnDate(new Date()) });
      state.tags = withPlayer(tags, move.color, player);
    }
    if (!node.parent) state.tags = withTags(state.tags, { Result: "", Termination: "" });
    return added;
  }

  /** @param {api.Position} position The main line's new end. */
  #endAt(position) {
    this.endView = position;
    Object.assign(this.state, { ruled: position.outcome?.result ?? "", spent: 0 });
  }

  /**
   * Reorders or prunes the tree.
   * @param {(tree: Tree) => void} change
   * @param {Node} [shown] The node to show after it.
   */
  reshape(change, shown) {
    const { tree } = this;
    return this.#inTurn(async () => {
      if (tree !== this.tree) return;
      await this.#show(shown ?? this.node);
      const { end } = tree;
      change(tree);
      if (!tree.nodes().includes(this.head)) {
        this.head = this.node;
        this.state.paused = !this.isPersons(this.view.turn);
      }
      if (tree.end !== end) this.#endAt(await api.position(this.gameTo(tree.end)));
    }).catch(notifyError);
  }

  /** The person's last move up to the position that is shown. */
  get moveToTakeBack() {
    const isAny = this.state.side === "neither";
    return pathTo(this.node).findLast(({ color }) => isAny || this.isPersons(color));
  }

  /** Deletes moves only if they are the last of a game played here, and have no notes. */
  takeBack() {
    const { moveToTakeBack: move, state } = this;
    if (!move?.parent) return;
    const isBare = (/** @type {Node} */ { children, comments, nags }) =>
      children.length <= 1 && nags.length === 0 && !proseOf(comments);
    const isLast = this.node.children.length === 0 && lineFrom(move).every(isBare);
    const isRecord = !state.own && this.node === this.tree.end;
    const change = (/** @type {Tree} */ tree) => {
      if (isLast && !isRecord && move.parent?.children.includes(move)) {
        const { end } = tree;
        tree.remove(move);
        if (tree.end !== end) state.tags = withTags(state.tags, { Result: "", Termination: "" });
      }
      this.head = this.node;
      state.paused = state.side === "neither";
    };
    void this.reshape(change, move.parent);
  }

  /**
   * Ends the main line otherwise than by the rules.
   * @param {api.Color | null} winner
   * @param {string} termination
   */
  finish(winner, termination) {
    const tags = withTags(this.state.tags, { Result: resultOf(winner), Termination: termination });
    this.update({ tags });
    void this.go(() => this.tree.end);
  }
}
