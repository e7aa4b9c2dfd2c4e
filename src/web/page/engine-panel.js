// What the engine and the tables say of the position on the board.

import { button, byId, html, refill } from "./dom.js";
import { BEST_FIRST } from "./game-view.js";
import { capitalize, moveNumber, plyOf, resultOf, scoreText, seenBy, share } from "./notation.js";

/** @import { Ending, Line, Value, View } from "./types.js" */

/** More would not fit on the line. */
const PLIES_SHOWN = 10;

/**
 * @param {number} whiteShare
 * @param {string} text
 * @param {string} detail
 */
function drawScore(whiteShare, text, detail) {
  const bar = byId("bar");
  bar.style.setProperty("--white", String(whiteShare));
  bar.ariaValueNow = String(Math.round(100 * whiteShare));
  bar.ariaValueText = text;
  byId("score").textContent = text;
  byId("engine-detail").textContent = detail;
}

/** @param {string} detail Why there is nothing to show. */
export function drawIdle(detail) {
  drawScore(0.5, "–", detail);
  byId("lines").replaceChildren();
}

/** @param {Ending} ending */
export function drawEnding(ending) {
  const whiteShare = ending.winner ? Number(ending.winner === "white") : 0.5;
  drawScore(whiteShare, resultOf(ending).replaceAll("1/2", "½"), "Game over");
  byId("lines").replaceChildren();
}

/** The bar stays where it is until there is news, so that it does not jump at every move. */
export function drawSearching() {
  byId("engine-detail").textContent = "Searching…";
  byId("lines").replaceChildren();
}

/** Depth and speed mean nothing where no search was needed. */
export function drawProven() {
  byId("engine-detail").textContent = "Proven by the tables";
}

/**
 * @param {View} view
 * @param {Line[]} lines
 * @param {(moves: string[]) => void} onPlay
 */
export function drawLines(view, lines, onPlay) {
  const [{ score, depth, nps }] = lines;
  const white = seenBy(score, view.turn);
  const speed = nps < 1e6 ? `${Math.round(nps / 1e3)}k` : `${(nps / 1e6).toFixed(1)}M`;
  drawScore(share(white), scoreText(white), `Depth ${depth} · ${speed} nodes/s`);

  /** @type {(line: Line) => HTMLElement[]} */
  const moves = ({ pv }) =>
    pv.slice(0, PLIES_SHOWN).map((move, i) => {
      const ply = plyOf(view) + i;
      const number = (i === 0 || ply % 2 === 0) && html("span", { class: "number" }, moveNumber(ply));
      return button({ tabindex: i ? -1 : 0 }, () => onPlay(pv.slice(0, i + 1)), number, move);
    });
  const row = (/** @type {Line} */ line) =>
    html("li", {}, html("strong", {}, scoreText(seenBy(line.score, view.turn))), ...moves(line));
  refill("lines", lines.map(row));
}

/**
 * @param {Map<string, Value>} values
 * @param {(moves: string[]) => void} onPlay
 */
export function drawValues(values, onPlay) {
  const rows = BEST_FIRST.flatMap((value) => {
    const moves = [...values.keys()].filter((move) => values.get(move) === value);
    const chips = moves.map((move) =>
      button({ "aria-label": `${move}, ${value}` }, () => onPlay([move]), move),
    );
    const label = html("strong", {}, capitalize(value));
    return moves.length ? [html("div", { class: value }, label, html("div", {}, ...chips))] : [];
  });
  refill("values", rows);
}
