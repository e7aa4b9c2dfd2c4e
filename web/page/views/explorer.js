// The moves of the position on the board: their values, how hard they are to answer, and how often
// the user has played them.

import { playLine } from "../actions/analysis.js";
import { request } from "../actions/page.js";
import { downloadRepertoire } from "../effects/coach.js";
import { COLORS } from "../model/notation.js";
import { engineAnswer, shownView } from "../model/select.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button } from "./controls.js";

/** @import { Branch, MoveValue } from "../types.js" */
/** @import { State } from "../model/state.js" */
/** @import { Page } from "./controls.js" */
/** @typedef {{move: string, known?: MoveValue, branch?: Branch}} Row */

/** @param {Row} row */
const dangerOf = ({ branch }) => (branch?.losing_replies ?? 0) / (branch?.replies || 1);

/**
 * The best first. Lengths put wins and losses in order, and the replies that lose put the draws.
 * @param {State} state
 * @returns {Row[]}
 */
export function explorerRows(state) {
  const [values, branches] = [engineAnswer(state, "values"), engineAnswer(state, "branches")];
  const rows = values.map((known) => ({
    move: known.move,
    known,
    branch: branches.find(({ move }) => move === known.move),
  }));
  const ofValue = (/** @type {string} */ value) => rows.filter(({ known }) => known.value === value);
  const others = branches.filter(({ move, played }) => played > 0 && !rows.some((one) => one.move === move));
  return [
    ...ofValue("win"),
    ...ofValue("draw").sort((a, b) => dangerOf(b) - dangerOf(a)),
    ...others.sort((a, b) => b.played - a.played).map((branch) => ({ move: branch.move, branch })),
    ...ofValue("loss"),
  ];
}

/** @type {(page: Page, row: Row) => unknown} */
function row({ act, t }, { move, known, branch }) {
  const distance = known && t.analysis.distance(known);
  const { replies = 0, losing_replies: losing = null, played = 0 } = branch ?? {};
  const facts = [
    distance ||
      (known?.value !== "win" && losing !== null && replies > 0 && t.explorer.danger(losing, replies)),
    played > 0 && t.library.games(played),
  ];
  return html`<button type="button" class=${known?.value ?? "unknown"} @click=${() => act(playLine, [move])}>
    <strong>${known ? t.values[known.value] : "?"}</strong> <span class="text">${move}</span>
    <span class="distance">${facts.filter(Boolean).join(" · ")}</span>
  </button>`;
}

/** @type {(page: Page, rows: Row[]) => unknown} */
export const explorerList = (page, rows) =>
  html`<div id="values" role="group" aria-label=${page.t.analysis.values}>
    ${rows.map((one) => row(page, one))}
  </div>`;

/** @param {Page} page */
export function repertoireCard({ state, act, t }) {
  const view = shownView(state);
  const isKnown = engineAnswer(state, "values").length === view?.moves.length;
  if (!view || !isKnown || view.hands[view.turn] === 0) return nothing;
  const choices = COLORS.map((side) =>
    button(
      {
        id: `repertoire-${side}`,
        label: t.explorer.forSide(t.colors[side]),
        run: () => act(request, downloadRepertoire, side),
      },
      "secondary",
    ),
  );
  return html`<div id="repertoire" class="card padded">
    <p>${t.explorer.repertoire}</p>
    <div class="commands">${choices}</div>
  </div>`;
}
