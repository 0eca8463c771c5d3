// What PGN says of a move: words, glyphs, and commands such as [%clk 0:05:00].

const COMMAND = /\[%[^\]]*\]/g;

/** What a review, here or by `gorgon analyse`, says of a bad move. */
const VERDICT = /(Inaccuracy|Mistake|Blunder)\. (\S+) was best\./;

/** @type {Record<number, [sign: string, meaning: string]>} */
export const GLYPHS = {
  1: ["!", "Good move"],
  2: ["?", "Mistake"],
  3: ["!!", "Brilliant move"],
  4: ["??", "Blunder"],
  5: ["!?", "Interesting move"],
  6: ["?!", "Inaccuracy"],
  7: ["□", "Only move"],
  10: ["=", "Equal"],
  13: ["∞", "Unclear"],
  14: ["+=", "White is a little better"],
  15: ["=+", "Black is a little better"],
  16: ["±", "White is better"],
  17: ["∓", "Black is better"],
  18: ["+−", "White is winning"],
  19: ["−+", "Black is winning"],
  146: ["N", "Novelty"],
};

/** The glyphs of an inaccuracy, a mistake and a blunder. */
export const FAULTS = [6, 2, 4];

/** @param {number} nag */
export const judgesTheMove = (nag) => nag >= 1 && nag <= 6;

/** @param {number[]} nags */
export function signsOf(nags) {
  const sign = (/** @type {number} */ nag) => GLYPHS[nag]?.[0] ?? `$${nag}`;
  const others = nags.filter((nag) => !judgesTheMove(nag));
  return [nags.filter(judgesTheMove).map(sign).join(""), ...others.map(sign)].join(" ");
}

/**
 * The words of some comments.
 * @param {string[]} comments
 */
export function proseOf(comments) {
  const words = comments.map((comment) => comment.replace(COMMAND, "").trim());
  return words.filter(Boolean).join(" ");
}

/**
 * @param {string[]} comments
 * @param {string} prose
 */
export function withProse(comments, prose) {
  const commands = comments.join(" ").match(COMMAND)?.join(" ") ?? "";
  // A command that is being typed would otherwise be kept once for each key.
  return [commands, prose.replaceAll("[%", "[ %").trim()].filter(Boolean);
}

/**
 * @param {string[]} comments
 * @param {RegExp} pattern
 */
function without(comments, pattern) {
  return comments.map((comment) => comment.replace(pattern, "").trim()).filter(Boolean);
}

/**
 * The mover's time after a move, in milliseconds.
 * @param {string[]} comments
 */
export function clockOf(comments) {
  const parts = comments.join(" ").match(/\[%clk\s+(\d+):(\d+):(\d+(?:\.\d+)?)/);
  return parts
    ? 1000 * parts.slice(1).reduce((sum, part) => 60 * sum + Number(part), 0)
    : undefined;
}

/** @param {number} millis */
export function clockComment(millis) {
  const tenths = Math.floor(millis / 100);
  const minutes = String(Math.floor(tenths / 600) % 60).padStart(2, "0");
  const seconds = String((tenths % 600) / 10).replace(/^\d\b/, "0$&");
  return `[%clk ${Math.floor(tenths / 36_000)}:${minutes}:${seconds}]`;
}

/**
 * What a review found wrong with a move, or else what its glyph says.
 * @param {Pick<import("../api.js").Note, "comments" | "nags">} note
 */
export function faultOf({ comments, nags }) {
  const [, name, best] = comments.join(" ").match(VERDICT) ?? [];
  const nag = FAULTS.find((fault) => (name ? GLYPHS[fault][1] === name : nags.includes(fault)));
  return nag ? { nag, best } : undefined;
}

/**
 * A move's notes after a review. Only what an earlier review said is replaced.
 * @param {import("../api.js").Note} note
 * @param {import("../api.js").Evaluation} evaluation
 * @param {import("../api.js").Fault | null} fault
 */
export function reviewed(note, evaluation, fault) {
  const earlier = faultOf(note);
  const nags = note.nags.filter((nag) => !(earlier?.best && nag === earlier.nag));
  const comments = without(without(note.comments, /\[%eval[^\]]*\]/), VERDICT);
  // Mate on the board has no number.
  if (evaluation.score !== "#") comments.unshift(`[%eval ${evaluation.score.replace("+", "")}]`);
  if (fault) comments.push(`${fault.name}. ${fault.better[0].san} was best.`);
  if (fault && !nags.some(judgesTheMove)) nags.unshift(fault.nag);
  return { comments, nags, evaluation };
}
