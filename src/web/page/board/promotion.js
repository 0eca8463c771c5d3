// Asks what a pawn is to become.

import { element, html, imageOf } from "../dom.js";

/** @import { Move, Variant } from "../api.js" */

const overlay = element("promotion");
/** @type {(move?: Move) => void} */
let answer = () => {};

export function cancelPromotion() {
  answer();
}

/**
 * @param {Move[]} moves They differ only in the piece chosen.
 * @param {Variant} variant
 * @returns {Promise<Move | undefined>}
 */
export function choosePromotion(moves, variant) {
  return new Promise((resolve) => {
    answer = (move) => {
      overlay.hidden = true;
      resolve(move);
    };
    const choices = moves.map((move) => {
      const piece = variant.pieces[move.promotion ?? move.push?.becomes ?? move.piece];
      const image = html("img", { src: imageOf(piece), alt: piece.name, draggable: false });
      return html("button", { title: piece.name, onclick: () => answer(move) }, image);
    });
    element("promotion-choices").replaceChildren(...choices);
    overlay.hidden = false;
    choices[0].focus({ preventScroll: true });
  });
}

overlay.addEventListener("pointerdown", (event) => {
  if (event.target === overlay) cancelPromotion();
});
