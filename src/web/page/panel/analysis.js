// The evaluation bar, the winning chances, the best lines and their arrows.

import * as api from "../api.js";
import { element, html, input, redraw } from "../dom.js";
import { notifyError } from "../notice.js";

/** @import { Board } from "../board/board.js" */
/** @import { Session } from "../game/session.js" */

/** Each search starts from what the last one learnt. After the longest, the engine rests. */
const SEARCH_MILLIS = [100, 300, 800, 2000, 4000, 8000, 8000];

export class Analysis {
  #board;
  #session;
  #search = new AbortController();
  /** @type {api.Position | undefined} */
  #subject;
  /** @type {api.Line[]} */
  #lines = [];
  /** How many of the searches are done. */
  #done = 0;

  /**
   * @param {Board} board
   * @param {Session} session
   */
  constructor(board, session) {
    this.#board = board;
    this.#session = session;
    const toggle = input("analyse");
    toggle.onchange = () => session.update({ analysing: toggle.checked });
    element("lines").onpointerleave = () => board.preview(undefined);
    document.addEventListener("visibilitychange", () => void this.#deepen());
    session.listen(() => this.#refresh());
  }

  #refresh() {
    const { state, view } = this.#session;
    const subject = state.analysing ? view : undefined;
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#lines = [];
      this.#done = 0;
      void this.#deepen();
    }
    this.#draw();
  }

  /** A tab that is out of sight leaves the engine to the others. */
  async #deepen() {
    this.#search.abort();
    if (!this.#subject || this.#subject.outcome || document.hidden) return;
    const { signal } = (this.#search = new AbortController());
    const game = this.#session.gameTo(this.#session.node);
    try {
      for (const millis of SEARCH_MILLIS.slice(this.#done)) {
        const { lines } = await api.search(game, { millis }, signal);
        if (signal.aborted) return;
        if (lines[0]?.depth >= (this.#lines[0]?.depth ?? 0)) this.#lines = lines;
        this.#done++;
        this.#draw();
      }
    } catch (error) {
      if (!signal.aborted) notifyError(error, () => void this.#deepen());
    }
  }

  #draw() {
    const { state, view, node, evaluation } = this.#session;
    const best = this.#lines.at(0);
    const known = best ?? node.evaluation;
    const isShown = state.analysing || Boolean(node.evaluation);
    const score = isShown ? (view.outcome?.result ?? known?.score ?? "") : "";
    this.#board.advise(this.#lines.map((line) => line.first));
    input("analyse").checked = state.analysing;
    element("score").textContent = score.replaceAll("1/2", "½");
    drawChances(isShown && !view.outcome ? known?.chances : undefined);
    const source = `${best ? `Depth ${best.depth} · ` : ""}Evaluation: ${evaluation}`;
    Object.assign(element("source"), { textContent: source, title: source });
    element("engine").hidden = !state.analysing;
    redraw(
      element("lines"),
      this.#lines.map((line) => this.#row(line)),
    );

    const bar = element("bar");
    const shares = { white: 1, black: 0, draw: 0.5 };
    const share = view.outcome ? shares[view.outcome.winner ?? "draw"] : known?.share;
    bar.classList.toggle("shown", isShown);
    bar.classList.toggle("flipped", state.flipped);
    // Until this position has a score, the bar must not pass for one.
    bar.classList.toggle("unknown", share === undefined);
    bar.title = `Evaluation ${score}`;
    if (share !== undefined) element("bar-white").style.height = `${100 * share}%`;
  }

  /** @param {api.Line} line */
  #row({ score, share, text, first }) {
    const { view } = this.#session;
    const play = () => this.#session.play(first.text).catch(notifyError);
    return html(
      "button",
      {
        title: first.push ? `${first.san} ${first.push.words}\n${text}` : text,
        disabled: !this.#session.mayMove,
        onclick: () => view === this.#session.view && play(),
        onpointerenter: () => this.#board.preview(first),
      },
      html("b", { className: share < 0.5 ? "black" : "" }, score),
      html("span", {}, text),
    );
  }
}

/** @param {api.Evaluation["chances"] | undefined} chances */
function drawChances(chances) {
  const parts = /** @type {const} */ (["white", "draw", "black"]).flatMap((className) => {
    const words = { white: "White wins", draw: "Draw", black: "Black wins" }[className];
    const percent = `${Math.round((chances?.[className] ?? 0) / 10)}%`;
    const part = html("span", { className, title: `${words}: ${percent}` }, percent);
    part.style.flexGrow = String(chances?.[className]);
    return percent === "0%" ? [] : [part];
  });
  element("chances").replaceChildren(...parts);
}
