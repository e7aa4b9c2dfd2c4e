// The course of a reviewed game: White's share over the moves, and each side's mistakes.

import { button, byId, html, refill, svg } from "./dom.js";
import { COLORS, GLYPHS, capitalize, markOf, moveNumber, moverAt, share } from "./notation.js";
import { manIcon } from "./players.js";

/** @import { MoveNode, Study } from "./study.js" */
/** @import { Color } from "./types.js" */

const PLURALS = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };
const JUDGEMENTS = /** @type {(keyof typeof PLURALS)[]} */ (Object.keys(GLYPHS));

/** Percent of the height that stays free above and below, so that no dot is cut. */
const PADDING = 6;

/**
 * @param {MoveNode[]} nodes The main line, from the start position.
 * @param {MoveNode} cursor
 * @param {number} firstPly
 */
function plot(nodes, cursor, firstPly) {
  const x = (/** @type {MoveNode} */ node) => (100 * node.depth) / (nodes.length - 1);
  const y = (/** @type {MoveNode} */ { review }) =>
    PADDING + (100 - 2 * PADDING) * (1 - (review?.score ? share(review.score) : 0.5));
  const known = nodes.filter((node) => node.review || !node.parent);
  const curve = known.map((node) => `${x(node)},${y(node)}`).join(" ");
  const right = x(known[known.length - 1]);
  const rule = (/** @type {MoveNode} */ node) =>
    svg("line", { class: "cursor", x1: `${x(node)}%`, x2: `${x(node)}%`, y1: 0, y2: "100%" });
  const dot = (/** @type {MoveNode} */ node) =>
    svg(
      "circle",
      { class: `dot ${node.review?.judgement}`, cx: `${x(node)}%`, cy: `${y(node)}%`, r: 5 },
      svg("title", {}, `${moveNumber(firstPly + node.depth - 1)} ${node.move}${markOf(node.allGlyphs())}`),
    );
  return svg(
    "svg",
    { role: "img", "aria-label": "White's advantage over the game" },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { class: "black-area", points: `0,0 ${curve} ${right},0` }),
      svg("polygon", { class: "white-area", points: `0,100 ${curve} ${right},100` }),
      svg("line", { class: "level", x1: 0, x2: 100, y1: 50, y2: 50 }),
    ),
    nodes.includes(cursor) && rule(cursor),
    ...nodes.filter((node) => node.review?.judgement).map(dot),
  );
}

/**
 * One side's mistakes by kind. Each count leads to the next of its kind.
 * @param {Study} study
 * @param {Color} color
 * @param {MoveNode[]} moves
 * @param {(node: MoveNode) => void} onSelect
 */
function tally(study, color, moves, onSelect) {
  const counts = JUDGEMENTS.map((judgement) => {
    const found = moves.filter((node) => node.review?.judgement === judgement);
    const next = found.find((node) => node.depth > study.cursor.depth) ?? found[0];
    const noun = found.length === 1 ? judgement : PLURALS[judgement];
    const count = html("strong", {}, String(found.length));
    return button({ class: judgement, disabled: !next }, () => onSelect(next), count, ` ${noun}`);
  });
  const name = html("span", { class: "name" }, study.tag(capitalize(color)) ?? capitalize(color));
  return html("div", { class: "tally" }, html("div", {}, manIcon(color), name), ...counts);
}

/**
 * @param {Study} study
 * @param {number} firstPly
 * @param {(node: MoveNode) => void} onSelect
 */
export function drawGraph(study, firstPly, onSelect) {
  const nodes = study.root.line();
  const isReviewed = nodes.some((node) => node.review);
  byId("report").hidden = !isReviewed;
  if (!isReviewed) return;

  const picture = plot(nodes, study.cursor, firstPly);
  picture.addEventListener("click", ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    onSelect(nodes[Math.round(((clientX - left) / width) * (nodes.length - 1))]);
  });
  byId("graph").replaceChildren(picture);
  const movesOf = (/** @type {Color} */ color) =>
    nodes.filter((node) => moverAt(firstPly + node.depth - 1) === color);
  refill(
    "tallies",
    COLORS.map((color) => tally(study, color, movesOf(color), onSelect)),
  );
}
