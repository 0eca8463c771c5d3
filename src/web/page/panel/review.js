// The review of a whole game: it judges each move of the main line, and lists the bad ones.

import * as api from "../api.js";
import { button, element, find, html, redraw, select } from "../dom.js";
import { FAULTS, GLYPHS, faultOf, reviewed } from "../game/comments.js";
import { alternativesTo, labelOf, lineFrom } from "../game/tree.js";
import { notifyError } from "../notice.js";
import { showTab } from "./controls.js";
import { connectGraph } from "./graph.js";

/** @import { Session } from "../game/session.js" */
/** @import { Node, Tree } from "../game/tree.js" */

const PLURALS = ["Inaccuracies", "Mistakes", "Blunders"];

export class Review {
  #session;
  #progress = find("review-progress", HTMLProgressElement);
  /** @type {{tree: Tree, search: AbortController} | undefined} */
  #running;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    button("review").onclick = () => (this.#running ? this.#running.search.abort() : this.#run());
    button("banner-review").onclick = () => {
      showTab("review");
      element("review-tab").scrollIntoView({ block: "nearest" });
      if (!this.#running) void this.#run();
    };
    connectGraph(session);
    session.listen(() => this.#draw());
  }

  /** From the last move back, so that the engine knows what each move led to. */
  async #run() {
    const session = this.#session;
    const { tree } = session;
    const search = new AbortController();
    const [moves, nodes] = [tree.mainline.reverse(), Number(select("review-effort").value)];
    this.#running = { tree, search };
    Object.assign(this.#progress, { max: moves.length, value: 0 });
    this.#draw();
    try {
      let after;
      for (const node of moves) {
        const judged = await api.review(session.gameTo(node), after, nodes, search.signal);
        if (search.signal.aborted) break;
        after = judged.before;
        tree.annotate(node, reviewed(node, judged.evaluation, judged.fault));
        if (judged.fault && node.parent) tree.addLine(node.parent, judged.fault.better);
        this.#progress.value++;
        session.changed();
      }
    } catch (error) {
      if (!search.signal.aborted) notifyError(error);
    }
    this.#running = undefined;
    this.#draw();
  }

  #draw() {
    const { tree, evaluation } = this.#session;
    const { mainline } = tree;
    if (this.#running && this.#running.tree !== tree) this.#running.search.abort();
    const isReviewed = mainline.some((node) => node.evaluation);
    button("review").textContent = this.#running ? "Stop" : "Review the game";
    button("review").disabled = mainline.length === 0 && !this.#running;
    this.#progress.classList.toggle("idle", !this.#running);
    element("review-help").hidden = isReviewed || Boolean(this.#running);
    element("review-results").hidden = !element("review-help").hidden;
    element("review-source").textContent = `Evaluation: ${evaluation}.`;

    const faults = mainline.flatMap((node) => {
      const fault = faultOf(node);
      return fault ? [{ node, ...fault }] : [];
    });
    const rows = FAULTS.map((nag, index) => {
      const [white, black] = ["white", "black"].map((color) => {
        const count = faults.filter(
          (fault) => fault.nag === nag && fault.node.color === color,
        ).length;
        return html("td", {}, String(count));
      });
      return html("tr", {}, html("th", { className: `nag-${nag}` }, PLURALS[index]), white, black);
    });
    element("tally").replaceChildren(...rows);
    redraw(
      element("faults"),
      faults.map((fault) => this.#entry(fault)),
    );
  }

  /** @param {{node: Node, nag: number, best: string | undefined}} fault */
  #entry({ node, nag, best }) {
    const session = this.#session;
    const [sign, name] = GLYPHS[nag];
    const scores = [node.parent, node].flatMap((at) => at?.evaluation?.score ?? []).join(" → ");
    const played = html(
      "button",
      { className: "played", onclick: () => session.go(() => node) },
      html("b", { className: `nag-${nag}` }, labelOf(node) + sign),
      html("span", {}, name),
      html("i", {}, scores),
    );
    const line = lineFrom(alternativesTo(node).find(({ san }) => san === best));
    const better = line.map((move, index) => {
      const label = index === 0 || move.color === "white" ? labelOf(move) : move.san;
      const cell = html(
        "button",
        { className: "move", onclick: () => session.go(() => move) },
        label,
      );
      if (move === session.node) cell.setAttribute("aria-current", "step");
      return cell;
    });
    const advice = line.length > 0 ? [html("p", {}, "Better: ", ...better)] : [];
    const isCurrent = [node, ...line].includes(session.node);
    return html("li", { className: isCurrent ? "current" : "" }, played, ...advice);
  }
}
