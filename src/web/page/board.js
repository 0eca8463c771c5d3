// Draws the position, and what is marked on it.

import { element, find, svg } from "./dom.js";
import { Geometry, SIDE } from "./geometry.js";

/** @import { Move, Slide, View } from "./api.js" */

const SLIDE_MILLIS = 200;
const PUSH_MILLIS = 320;
const PUSH_HINT = "An orange move pushes a piece. Point at it to see which.";

export class Board {
  element = find("board", SVGSVGElement);
  /** From the bottom up. */
  #layers = {
    squares: svg("g"),
    lastMove: svg("g"),
    selection: svg("g"),
    pieces: svg("g"),
    targets: svg("g"),
    preview: svg("g"),
    advice: svg("g", { class: "advice" }),
    held: svg("g"),
  };
  /** @type {Map<string, SVGImageElement>} */
  #pieces = new Map();
  /** @type {Move | undefined} */
  #lastMove;
  #offersPush = false;

  /** @param {View} view */
  constructor(view) {
    this.geometry = new Geometry(view.variant, false);
    this.element.append(...Object.values(this.#layers));
  }

  /**
   * @param {View} view
   * @param {Move | undefined} lastMove
   * @param {boolean} flipped
   */
  show(view, lastMove, flipped) {
    const geometry = (this.geometry = new Geometry(view.variant, flipped));
    this.element.setAttribute("viewBox", `0 0 ${geometry.width} ${geometry.height}`);
    this.element.ariaLabel = `${view.variant.title}: ${view.fen}`;
    const { style } = element("table");
    style.setProperty("--ratio", String(geometry.width / geometry.height));
    style.setProperty("--files", String(view.variant.files));

    const tiles = view.variant.squares.map((at) =>
      geometry.tile(at.name, at.dark ? "dark" : "light"),
    );
    this.#layers.squares.replaceChildren(...tiles, ...geometry.coordinates());
    this.#layers.lastMove.replaceChildren(
      ...this.#ends(lastMove?.slides[0], "last"),
      ...this.#ends(lastMove?.push, "pushed"),
      ...(view.check ? [geometry.disc(view.check, 42, "check")] : []),
    );
    const pieces = Object.entries(view.pieces);
    this.#pieces = new Map(pieces.map(([at, letter]) => [at, geometry.piece(at, letter, "piece")]));
    this.#layers.pieces.replaceChildren(...this.#pieces.values());
    this.#layers.held.replaceChildren();
    this.#lastMove = lastMove;
    this.select(undefined, []);
  }

  /**
   * @param {Slide | null | undefined} slide
   * @param {string} style
   */
  #ends(slide, style) {
    return slide ? [slide.from, slide.to].map((square) => this.geometry.tile(square, style)) : [];
  }

  /**
   * Slides the pieces of a move that is already shown into place: first the mover, then its victim.
   * @param {Move} move
   * @param {boolean} wasDropped The hand has carried the mover there.
   */
  animate(move, wasDropped) {
    for (const slide of move.slides.slice(wasDropped ? 1 : 0)) this.#slide(slide, SLIDE_MILLIS, 0);
    if (move.push) this.#slide(move.push, PUSH_MILLIS, wasDropped ? 0 : SLIDE_MILLIS);
  }

  /** @param {Move} move */
  animateBack(move) {
    for (const { from, to } of move.push ? [...move.slides, move.push] : move.slides) {
      this.#slide({ from: to, to: from }, SLIDE_MILLIS, 0);
    }
  }

  /**
   * @param {Slide} slide
   * @param {number} duration
   * @param {number} delay
   */
  #slide(slide, duration, delay) {
    const piece = this.#pieces.get(slide.to);
    if (!piece || matchMedia("(prefers-reduced-motion)").matches) return;
    const [from, to] = [this.geometry.corner(slide.from), this.geometry.corner(slide.to)];
    this.#layers.pieces.append(piece);
    piece.animate(
      { transform: [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"] },
      { duration, delay, easing: "ease-out", fill: "backwards" },
    );
  }

  /**
   * @param {string | undefined} square
   * @param {Map<string, Move> | []} targets
   */
  select(square, targets) {
    const { geometry } = this;
    this.#layers.selection.replaceChildren(...(square ? [geometry.tile(square, "selected")] : []));
    const marks = [...targets].map(([target, move]) => {
      const style = move.push ? "target push" : "target";
      const isRing = move.captures || this.#pieces.has(target);
      return isRing
        ? geometry.disc(target, 45, `${style} capture`)
        : geometry.disc(target, 15, style);
    });
    this.#layers.targets.replaceChildren(...marks);
    this.#offersPush = [...targets].some(([, move]) => move.push);
    this.preview(undefined);
  }

  /**
   * Shows what a move would do before it is made: above all, which piece it pushes and where to.
   * @param {Move | undefined} move
   * @param {string} [hint]
   */
  preview(move, hint = "") {
    const { geometry } = this;
    const layer = this.#layers.preview;
    layer.replaceChildren();
    layer.classList.toggle("previewing", Boolean(move));
    if (move) layer.append(geometry.piece(move.slides[0].to, move.piece, "ghost"));
    if (move?.push) {
      layer.append(
        geometry.disc(move.push.from, 46, "victim"),
        geometry.piece(move.push.to, move.push.becomes, "ghost"),
        ...this.#arrows(move, ""),
      );
    }
    const words = (/** @type {Move | undefined} */ told) =>
      told?.push ? `${told.san} ${told.push.words}. ${hint}` : "";
    Object.assign(element("caption"), {
      className: move?.push ? "push" : "",
      textContent: words(move) || (this.#offersPush ? PUSH_HINT : words(this.#lastMove)),
    });
  }

  /** @param {Move[]} moves The best first. */
  advise(moves) {
    const arrows = moves.flatMap((move, rank) => this.#arrows(move, rank ? "minor" : ""));
    this.#layers.advice.replaceChildren(...arrows.reverse());
  }

  /**
   * @param {Move} move
   * @param {string} style
   */
  #arrows(move, style) {
    const arrow = this.geometry.arrow({ from: move.from, to: move.targets[0] }, style);
    return move.push ? [arrow, this.geometry.arrow(move.push, `push ${style}`)] : [arrow];
  }

  /** @param {PointerEvent} event */
  pointOf(event) {
    const toBoard = this.element.getScreenCTM()?.inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  }

  /**
   * Carries the piece of a square, or with no point puts it back.
   * @param {string} square
   * @param {DOMPoint} [point]
   */
  hold(square, point) {
    const piece = this.#pieces.get(square);
    const { x, y } = point
      ? { x: point.x - SIDE / 2, y: point.y - SIDE / 2 }
      : this.geometry.corner(square);
    const layer = point ? this.#layers.held : this.#layers.pieces;
    if (!piece) return;
    if (piece.parentNode !== layer) layer.append(piece);
    piece.setAttribute("x", String(x));
    piece.setAttribute("y", String(y));
  }
}
