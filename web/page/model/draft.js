// A position in the editor. The page writes its text, and the core says whether it can stand.

import { newStamp } from "./documents.js";

/** @import { Color, Game, Rules, Variant, View } from "../types.js" */
/** @import { Stamp } from "./documents.js" */
/** @typedef {Pick<View, "men" | "hands" | "turn">} Layout */
/** @typedef {Partial<Pick<View, "marks" | "ledger">>} Local What local rules add. It comes with a position. */
/** @typedef {Stamp & Layout & Local & {kind: "draft", rules: Rules}} Draft */

/**
 * @param {Rules} rules
 * @param {Layout & Local} layout
 * @returns {Draft}
 */
export const newDraft = (rules, { men, hands, turn, marks = [], ledger = "" }) => ({
  kind: "draft",
  rules,
  men,
  hands,
  turn,
  marks,
  ledger,
  ...newStamp(),
});

/**
 * @param {number} hand
 * @returns {Layout}
 */
export const emptyBoard = (hand) => ({ men: {}, hands: { white: hand, black: hand }, turn: "white" });

/**
 * @param {Layout} layout
 * @param {Color} color
 */
export const menOnBoard = ({ men }, color) => Object.values(men).filter((owner) => owner === color).length;

/**
 * Takes a man off. He goes back into the hand, unless the hand is empty because men have been lost.
 * @param {Layout} layout
 * @param {string} point
 * @param {Variant} variant
 * @returns {Layout}
 */
export function takeOff(layout, point, variant) {
  const { hands, turn } = layout;
  const { [point]: color, ...men } = layout.men;
  if (!color) return layout;
  const isPlacing = hands[color] > 0 || menOnBoard(layout, color) === variant.men;
  return { men, hands: { ...hands, [color]: hands[color] + Number(isPlacing) }, turn };
}

/**
 * Puts a man on an empty point, out of the hand if that has one.
 * @param {Layout} layout
 * @param {string} point
 * @param {Color} color
 * @returns {Layout}
 */
export const putOn = ({ men, hands, turn }, point, color) => ({
  men: { ...men, [point]: color },
  hands: { ...hands, [color]: Math.max(hands[color] - 1, 0) },
  turn,
});

/**
 * The same men in another variant of the same board. A hand that is not empty gets the difference.
 * @type {(layout: Layout, from: Variant, to: Variant) => Layout}
 */
export function movedTo({ men, hands, turn }, from, to) {
  const hand = (/** @type {Color} */ color) =>
    hands[color] && Math.min(Math.max(hands[color] + to.men - from.men, 0), to.men);
  return { men, hands: { white: hand("white"), black: hand("black") }, turn };
}

/**
 * @param {Draft} draft
 * @param {Variant} variant
 * @returns {Game}
 */
export function gameOf({ rules, men, hands, turn, marks = [], ledger = "" }, { points }) {
  const letter = (/** @type {string} */ point) =>
    men[point]?.[0].toUpperCase() ?? (marks.includes(point) ? "X" : ".");
  const board = points.map((point, i) => (i && points[i - 1][1] !== point[1] ? "/" : "") + letter(point));
  return {
    rules,
    start: `${board.join("")} ${turn[0]} ${hands.white} ${hands.black} 0 1${ledger}`,
    moves: [],
  };
}
