// The evaluation along the main line. White's share rises from the bottom.

import { element, find, svg } from "../dom.js";
import { faultOf, signsOf } from "../game/comments.js";
import { branchesTo, labelOf } from "../game/tree.js";

/** @import { Session } from "../game/session.js" */

/** The margin at each end, in percent, which keeps the first and last dots whole. */
const MARGIN = 2;

/** @param {Session} session */
export function connectGraph(session) {
  const graph = find("graph", SVGSVGElement);
  /** @param {MouseEvent} event */
  const nodeAt = ({ clientX }) => {
    const { root, mainline } = session.tree;
    const { left, width } = graph.getBoundingClientRect();
    const part = ((100 * (clientX - left)) / width - MARGIN) / (100 - 2 * MARGIN);
    const ply = Math.min(mainline.length, Math.round(part * mainline.length));
    return mainline[ply - 1] ?? root;
  };
  /** @param {import("../game/tree.js").Node} node */
  const tell = (node) => {
    const words = `${labelOf(node)}${signsOf(node.nags)}  ${node.evaluation?.score ?? ""}`;
    element("graph-caption").textContent = node.parent ? words : "The start";
  };
  graph.onclick = (event) => {
    const node = nodeAt(event);
    void session.go(() => node);
  };
  graph.onpointermove = (event) => tell(nodeAt(event));
  graph.onpointerleave = () => tell(session.node);
  session.listen(() => {
    graph.replaceChildren(...shapes(session));
    tell(session.node);
  });
}

/** @param {Session} session */
function shapes({ tree: { mainline }, node: shown }) {
  const xOf = (/** @type {number} */ ply) =>
    MARGIN + ((100 - 2 * MARGIN) * ply) / Math.max(1, mainline.length);
  const points = mainline.flatMap((node, index) =>
    node.evaluation ? [{ node, x: xOf(index + 1), y: 96 - 92 * node.evaluation.share }] : [],
  );
  if (points.length === 0) return [];
  const [first, last] = [points[0], points[points.length - 1]];
  const left = first.node === mainline[0] ? 0 : first.x;
  const right = last.node === mainline.at(-1) ? 100 : last.x;
  const curve = points.map(({ x, y }) => `${x} ${y}`).join("L");
  const outline = `M${left} 100V${first.y}L${curve}H${right}V100z`;
  const stretched = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  // A variation is marked where it leaves the main line.
  const place = branchesTo(shown).at(0)?.parent ?? shown;
  const x = `${xOf(mainline.indexOf(place) + 1)}%`;
  const dots = points.flatMap((point) => {
    const nag = faultOf(point.node)?.nag;
    const centre = { cx: `${point.x}%`, cy: `${point.y}%` };
    return nag ? [svg("circle", { ...centre, r: 4.5, class: `nag-${nag}` })] : [];
  });
  return [
    svg("svg", stretched, svg("path", { d: outline })),
    svg("line", { class: "level", x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    svg("line", { class: "shown", x1: x, x2: x, y1: 0, y2: "100%" }),
    ...dots,
  ];
}
