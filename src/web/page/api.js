// The server's routes. The page knows no rules: all that it shows of a game comes from here.

/**
 * @typedef {"white" | "black"} Color
 * @typedef {{variant: string, rules?: string, fen: string | null, moves: string[]}} Game
 * @typedef {[name: string, value: string][]} Tags
 * @typedef {{from: string, to: string}} Slide
 * @typedef {Slide & {becomes: string, label: string, words: string}} Push
 * @typedef {{name: string, file: number, rank: number, dark: boolean}} Square
 * @typedef {{name: string, image: string}} Piece
 * @typedef {{result: string, reason: string, winner: Color | null}} Outcome
 * @typedef {{depth: number, score: string, share: number, text: string, first: Move}} Line
 *   `share` is White's part of the evaluation bar.
 * @typedef {{name: string, game: Game, tags: Tags} | {error: string}} LoadedGame
 *
 * @typedef {object} Move
 * @property {string} text In coordinates.
 * @property {string} san
 * @property {number} number
 * @property {Color} color
 * @property {string} piece
 * @property {string} from
 * @property {string[]} targets The squares that choose it: in castling, the rook's too.
 * @property {Slide[]} slides The mover, and in castling the rook.
 * @property {boolean} captures
 * @property {string | null} promotion
 * @property {Push | null} push
 *
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {string} portrait The special rules and each piece's moves, in text diagrams.
 * @property {number} files
 * @property {number} ranks
 * @property {Square[]} squares
 * @property {Record<string, Piece>} pieces By letter in FEN.
 *
 * @typedef {object} View A game, and one position of it.
 * @property {Variant} variant
 * @property {Game} game With its start position, and its moves in coordinates.
 * @property {Move[]} history
 * @property {Outcome | null} ending How the whole game ended.
 * @property {string} fen
 * @property {string | null} previousFen
 * @property {Color} turn
 * @property {Record<string, string>} pieces Letters by square.
 * @property {string | null} check The square of a king in check.
 * @property {Outcome | null} outcome
 * @property {Move[]} legal
 */

/**
 * @param {string} route
 * @param {RequestInit} [options]
 */
async function request(route, options) {
  const response = await fetch(`api/${route}`, options).catch((cause) => {
    throw new Error("Gorgon does not answer. Is `gorgon serve` still running?", { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
function post(route, body, signal) {
  const headers = { "content-type": "application/json" };
  return request(route, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/** @returns {Promise<{variants: {name: string, title: string}[], levels: string[], maxBytes: number}>} */
export async function menu() {
  return (await request("menu")).json();
}

/**
 * @param {Game} game
 * @param {number} ply
 * @returns {Promise<View>}
 */
export async function view(game, ply) {
  return (await post("view", { game, ply })).json();
}

/**
 * Searches the game's last position. Aborting the request stops the engine.
 * @param {Game} game
 * @param {{level: number} | {millis: number}} effort
 * @param {AbortSignal} signal
 * @returns {Promise<{best: string | null, lines: Line[]}>}
 */
export async function search(game, effort, signal) {
  return (await post("search", { game, effort }, signal)).json();
}

/**
 * @param {Blob} file
 * @param {string} variant The one on the board, for moves that come with no tags.
 * @returns {Promise<LoadedGame[]>}
 */
export async function readPgn(file, variant) {
  const route = `read-pgn/${encodeURIComponent(variant)}`;
  return (await request(route, { method: "POST", body: file })).json();
}

/**
 * @param {Game} game
 * @param {Tags} tags
 */
export async function writePgn(game, tags) {
  return (await post("write-pgn", { game, tags })).blob();
}
