// What survives a reload. Each tab keeps its own game; a new tab opens the latest of any.

/**
 * @typedef {object} State
 * @property {import("./api.js").Game} game
 * @property {string} name Who played a game that was loaded from PGN.
 * @property {import("./api.js").Tags} tags
 * @property {number} ply The half-moves played on the board that is shown.
 * @property {string} side The person's: "white", "black", "both" or "neither".
 * @property {number} level
 * @property {boolean} paused
 * @property {boolean} flipped
 * @property {boolean} analysing
 */

const KEY = "gorgon";
const FORMAT = 1;

/** @type {State} */
export const FIRST_VISIT = {
  game: { variant: "stheno", fen: null, moves: [] },
  name: "",
  tags: [],
  ply: 0,
  side: "white",
  level: 1,
  paused: false,
  flipped: false,
  analysing: false,
};

/** @returns {State} */
export function restore() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}");
    return saved.format === FORMAT ? { ...FIRST_VISIT, ...saved.state } : FIRST_VISIT;
  } catch (error) {
    console.warn("The saved game cannot be read.", error);
    return FIRST_VISIT;
  }
}

/** @param {State} state */
export function save(state) {
  try {
    const text = JSON.stringify({ format: FORMAT, state });
    sessionStorage.setItem(KEY, text);
    localStorage.setItem(KEY, text);
  } catch (error) {
    console.warn("The game cannot be kept for a reload.", error);
  }
}
