// What the engine and the tables say of the position on the board.

import { playLine } from "../actions/analysis.js";
import { prefer } from "../actions/page.js";
import { plyOf, resultOf, resultText, scoreText, seenBy, share } from "../model/notation.js";
import { engineAnswer, shownView } from "../model/select.js";
import { html, live, noChange, nothing } from "../vendor/lit-html.js";
import { explorerList, explorerRows } from "./explorer.js";
import { playableLine } from "./moves.js";

/** @import { Line, View } from "../types.js" */
/** @import { Page } from "./controls.js" */

/** More would not fit on the line. */
const PLIES_SHOWN = 10;

/** @param {number} nps */
const speedText = (nps) => (nps < 1e6 ? `${Math.round(nps / 1e3)}k` : `${(nps / 1e6).toFixed(1)}M`);

/**
 * The bar has no share while the engine has no line, and then stays where it is.
 * @type {(page: Page) => {whiteShare?: number, score: string, detail: string}}
 */
function verdict({ state, t: { analysis: t } }) {
  const [view, [best]] = [shownView(state), engineAnswer(state, "lines")];
  if (view?.ending) {
    const whiteShare = view.ending.winner ? Number(view.ending.winner === "white") : 0.5;
    return { whiteShare, score: resultText(resultOf(view.ending)), detail: t.over };
  }
  if (!state.preferences.isEngineOn) return { whiteShare: 0.5, score: "–", detail: t.off };
  if (!view || !best) return { score: "…", detail: t.searching };
  const white = seenBy(best.score, view.turn);
  const isProven = engineAnswer(state, "values").length === view.moves.length;
  const detail = isProven ? t.proven : t.progress(best.depth, speedText(best.nps));
  return { whiteShare: share(white), score: scoreText(white), detail };
}

/** @param {Page} page */
export function advantageBar(page) {
  const { whiteShare, score } = verdict(page);
  return html`<div
    id="bar"
    role="meter"
    aria-label=${page.t.analysis.advantage}
    aria-valuenow=${Math.round(100 * (whiteShare ?? 0.5))}
    aria-valuetext=${score}
    .style=${whiteShare === undefined ? noChange : `--white: ${whiteShare}`}
  ></div>`;
}

/** @type {(page: Page, view: View, line: Line) => unknown} */
const lineRow = ({ act }, view, { score, pv }) =>
  html`<li>
    <strong>${scoreText(seenBy(score, view.turn))}</strong>
    ${playableLine(pv.slice(0, PLIES_SHOWN), plyOf(view), (moves) => act(playLine, moves))}
  </li>`;

/**
 * Where tables value every move and give lengths, their list takes the place of the lines. Without
 * lengths only the lines tell which of the equal moves to play.
 * @param {Page} page
 */
function findings(page) {
  const { state, t } = page;
  const [view, lines, values] = [
    shownView(state),
    engineAnswer(state, "lines"),
    engineAnswer(state, "values"),
  ];
  const rows = explorerRows(state);
  const list = explorerList(page, rows);
  if (values.length === view?.moves.length && values.some(({ plies }) => plies !== null)) return list;
  return html`<ol id="lines" aria-label=${t.analysis.lines}>
      ${view && lines.map((line) => lineRow(page, view, line))}
    </ol>
    ${rows.length ? list : nothing}`;
}

/** @param {Page} page */
export function enginePanel(page) {
  const { state, act, t } = page;
  const [{ score, detail }, { isEngineOn }] = [verdict(page), state.preferences];
  return html`<div class="summary">
      <strong id="score">${score}</strong>
      <span
        ><label for="engine-switch">${t.analysis.engine}</label
        ><span id="engine-detail">${detail}</span></span
      >
      <input
        type="checkbox"
        role="switch"
        id="engine-switch"
        .checked=${live(isEngineOn)}
        @change=${() => act(prefer, { isEngineOn: !isEngineOn })}
      />
    </div>
    ${isEngineOn ? findings(page) : nothing}`;
}
