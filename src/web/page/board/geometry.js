// Where things lie on the drawn board, and the shapes that mark them.

import { imageOf, svg } from "../dom.js";

/** @import { Move, Slide, Variant } from "../api.js" */

export const SIDE = 100;
/** The frame, which is wide on the two sides that bear coordinates. */
const WIDE = 46;
const NARROW = 14;

export class Geometry {
  /**
   * @param {Pick<Variant, "files" | "ranks" | "squares" | "pieces">} variant
   * @param {boolean} flipped
   */
  constructor(variant, flipped) {
    this.variant = variant;
    this.flipped = flipped;
    this.width = variant.files * SIDE + WIDE + NARROW;
    this.height = variant.ranks * SIDE + WIDE + NARROW;
    this.squares = new Map(variant.squares.map((square) => [square.name, square]));
  }

  /** @param {{file: number, rank: number}} square */
  #cornerOf({ file, rank }) {
    const column = this.flipped ? this.variant.files - 1 - file : file;
    const row = this.flipped ? rank : this.variant.ranks - 1 - rank;
    return { x: WIDE + column * SIDE, y: NARROW + row * SIDE };
  }

  /** @param {string} name */
  corner(name) {
    return this.#cornerOf(this.squares.get(name) ?? { file: 0, rank: 0 });
  }

  /** @param {{x: number, y: number}} point */
  squareAt(point) {
    return this.variant.squares.find((square) => {
      const { x, y } = this.#cornerOf(square);
      return point.x >= x && point.x < x + SIDE && point.y >= y && point.y < y + SIDE;
    })?.name;
  }

  coordinates() {
    const files = Array.from({ length: this.variant.files }, (_, file) => {
      const x = this.#cornerOf({ file, rank: 0 }).x + SIDE / 2;
      return svg("text", { x, y: this.height - WIDE / 2 }, String.fromCharCode(97 + file));
    });
    const ranks = Array.from({ length: this.variant.ranks }, (_, rank) => {
      const y = this.#cornerOf({ file: 0, rank }).y + SIDE / 2;
      return svg("text", { x: WIDE / 2, y }, String(rank + 1));
    });
    return [...files, ...ranks];
  }

  /**
   * @param {string} square
   * @param {string} style
   */
  #box(square, style) {
    return {
      ...this.corner(square),
      width: SIDE,
      height: SIDE,
      class: style,
      "data-square": square,
    };
  }

  /**
   * @param {string} square
   * @param {string} style
   */
  tile(square, style) {
    return svg("rect", this.#box(square, style));
  }

  /**
   * @param {string} square
   * @param {string} letter
   * @param {string} style
   */
  piece(square, letter, style) {
    const href = imageOf(this.variant.pieces[letter]);
    return svg("image", { ...this.#box(square, style), href, "data-piece": letter });
  }

  /**
   * @param {string} square
   * @param {number} radius
   * @param {string} style
   */
  disc(square, radius, style) {
    const { x, y } = this.corner(square);
    const centre = { cx: x + SIDE / 2, cy: y + SIDE / 2 };
    return svg("circle", { ...centre, r: radius, class: style, "data-square": square });
  }

  /**
   * @param {Slide} slide
   * @param {string} style
   */
  arrow(slide, style) {
    const [from, to] = [this.corner(slide.from), this.corner(slide.to)];
    const tip = Math.hypot(to.x - from.x, to.y - from.y) - 8;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    return svg("path", {
      class: `arrow ${style}`,
      d: `M26-8H${tip - 36}V-23L${tip} 0L${tip - 36} 23V8H26z`,
      transform: `translate(${from.x + SIDE / 2} ${from.y + SIDE / 2}) rotate(${degrees})`,
    });
  }

  /**
   * @param {Move} move
   * @param {string} style
   */
  arrows(move, style) {
    const arrow = this.arrow({ from: move.from, to: move.targets[0] }, style);
    return move.push ? [arrow, this.arrow(move.push, `push ${style}`)] : [arrow];
  }

  /**
   * What a move would do: where the mover lands, and which piece it pushes where.
   * @param {Move} move
   */
  preview(move) {
    const mover = this.piece(move.slides[0].to, move.piece, "ghost");
    if (!move.push) return [mover];
    const victim = this.disc(move.push.from, 46, "victim");
    const pushed = this.piece(move.push.to, move.push.becomes, "ghost");
    return [mover, victim, pushed, ...this.arrows(move, "")];
  }
}
