// The evaluation bar, the best lines and their arrows.

import * as api from "./api.js";
import { element, html } from "./dom.js";
import { notifyError } from "./notice.js";

/** @import { Board } from "./board.js" */
/** @import { Session } from "./session.js" */

/** Each search starts from what the last one learnt. After the longest, the engine rests. */
const SEARCH_MILLIS = [100, 300, 800, 2000, 4000, 8000, 8000];

export class Analysis {
  #board;
  #session;
  #search = new AbortController();
  /** @type {api.View | undefined} */
  #subject;
  /** @type {api.Line[]} */
  #lines = [];

  /**
   * @param {Board} board
   * @param {Session} session
   */
  constructor(board, session) {
    this.#board = board;
    this.#session = session;
  }

  refresh() {
    const { state, view } = this.#session;
    const subject = state.analysing ? view : undefined;
    if (subject !== this.#subject) {
      this.#search.abort();
      this.#subject = subject;
      this.#lines = [];
      if (subject && !view.outcome) void this.#deepen();
    }
    this.#draw();
  }

  async #deepen() {
    const { signal } = (this.#search = new AbortController());
    const game = this.#session.gameSoFar;
    try {
      for (const millis of SEARCH_MILLIS) {
        const { lines } = await api.search(game, { millis }, signal);
        if (signal.aborted) return;
        if (lines[0]?.depth >= (this.#lines[0]?.depth ?? 0)) this.#lines = lines;
        this.#draw();
      }
    } catch (error) {
      if (!signal.aborted) notifyError(error, () => void this.#deepen());
    }
  }

  #draw() {
    const { state, view } = this.#session;
    const best = this.#lines.at(0);
    this.#board.advise(this.#lines.map((line) => line.first));
    element("depth").textContent = best ? `depth ${best.depth}` : "";
    element("lines").hidden = !state.analysing;
    element("lines").replaceChildren(...this.#lines.map((line) => this.#row(line)));

    const bar = element("bar");
    bar.classList.toggle("shown", state.analysing);
    bar.classList.toggle("flipped", state.flipped);
    bar.title = bar.ariaLabel = `Evaluation ${view.outcome?.result ?? best?.score ?? ""}`;
    const share = view.outcome
      ? { white: 1, black: 0, draw: 0.5 }[view.outcome.winner ?? "draw"]
      : best?.share;
    if (share !== undefined) element("bar-white").style.height = `${100 * share}%`;
  }

  /** @param {api.Line} line */
  #row({ score, share, text, first }) {
    return html(
      "button",
      {
        title: first.push ? `${first.san} ${first.push.words}\n${text}` : text,
        disabled: !this.#session.isPersonsTurn,
        onclick: () => this.#session.play(first.text).catch(notifyError),
        onpointerenter: () => this.#board.preview(first),
        onpointerleave: () => this.#board.preview(undefined),
      },
      html("b", { className: share < 0.5 ? "black" : "" }, score),
      html("span", {}, text),
    );
  }
}
