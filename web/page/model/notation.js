// Reads and writes moves, scores and results. No rule of the game is known here.

/** @import { Color, Judgement, Score, View } from "../types.js" */
/** @typedef {{from: string | null, to: string | null, captures: string[], text: string}} Move A pass and a removal land nowhere. */

/** The marks of the glyphs `$1` to `$6`. */
const MARKS = ["!", "?", "!!", "??", "!?", "?!"];
/** @type {Record<Judgement, number>} */
const GLYPHS = { inaccuracy: 6, mistake: 2, blunder: 4 };
/** From here on a score is a win that tables prove. */
const PROVEN = 10000;
export const MAN = 100;
export const PASS = "pass";

export const JUDGEMENTS = /** @type {Judgement[]} */ (Object.keys(GLYPHS));

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @param {number[]} glyphs */
export const markOf = (glyphs) => glyphs.map((glyph) => MARKS[glyph - 1]).find(Boolean) ?? "";

/** @param {number[]} glyphs */
export const judgementOf = (glyphs) => JUDGEMENTS.find((one) => glyphs.includes(GLYPHS[one]));

/** @param {Judgement | undefined} judgement */
export const glyphsOf = (judgement) => (judgement ? [GLYPHS[judgement]] : []);

/**
 * @param {string} text A move as the core writes it.
 * @returns {Move}
 */
export function parseMove(text) {
  const [path, ...captures] = text.split("x");
  const [to = null, from = null] = path && path !== PASS ? path.split("-").reverse() : [];
  return { from, to, captures, text };
}

/**
 * Plies since White's first move, which is what move numbers follow from.
 * @param {View} view
 */
export const plyOf = (view) => 2 * (view.number - 1) + (view.turn === "black" ? 1 : 0);

/** @type {(ply: number) => Color} */
export const moverAt = (ply) => (ply % 2 ? "black" : "white");

/** @param {number} ply */
export const moveNumber = (ply) => `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}`;

/**
 * Turns one side's score into White's, or back.
 * @param {Score} score
 * @param {Color} color
 * @returns {Score}
 */
export function seenBy(score, color) {
  const sign = color === "white" ? 1 : -1;
  return "mate" in score ? { mate: sign * score.mate } : { cp: sign * score.cp };
}

/** @param {Score} score White's. */
export function scoreText(score) {
  if ("mate" in score) return `#${score.mate}`.replace("-", "−");
  if (Math.abs(score.cp) >= PROVEN) return score.cp > 0 ? "1-0" : "0-1";
  const sign = ["−", "", "+"][Math.sign(score.cp) + 1];
  return sign + (Math.abs(score.cp) / MAN).toFixed(2);
}

/**
 * How much of a bar or a graph a score fills, from 0 to 1.
 * @param {Score} score
 */
export function share(score) {
  return "mate" in score ? Number(score.mate > 0) : 1 / (1 + Math.exp(-score.cp / (2 * MAN)));
}

/** @param {{winner: Color | null}} ending */
export const resultOf = ({ winner }) => ({ white: "1-0", black: "0-1", none: "1/2-1/2" })[winner ?? "none"];

/** @param {string} result */
export const resultText = (result) => result.replaceAll("1/2", "½");

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.ceil(Math.max(milliseconds, 0) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
