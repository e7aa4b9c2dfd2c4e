// The course of a reviewed game: White's share over the moves, and each side's mistakes.

import { oweReview } from "../actions/analysis.js";
import { goTo } from "../actions/board.js";
import { startPuzzles } from "../actions/puzzles.js";
import { COLORS, JUDGEMENTS, moverAt, share } from "../model/notation.js";
import { mistakesIn } from "../model/puzzles.js";
import { firstPly } from "../model/select.js";
import { mainLine } from "../model/tree.js";
import { playerName } from "../texts/phrases.js";
import { guard, html, nothing, svg } from "../vendor/lit-html.js";
import { button, manIcon } from "./controls.js";

/** @import { Color, Judgement } from "../types.js" */
/** @import { OpenStudy, Study } from "../model/study.js" */
/** @import { Page } from "./controls.js" */

/**
 * @typedef {object} Sample A position of the main line. `x` and `y` are percent of the graph.
 * @property {number} node
 * @property {number} x
 * @property {number} y
 * @property {boolean} isKnown
 * @property {Judgement | undefined} judgement
 */

/** Percent of the graph that stays free around it, so that no dot is cut. */
const PADDING = { x: 2.5, y: 6 };
/** Pixels within which a click means a dot, and not the move below the pointer. */
const DOT_REACH = 22;

/** @type {(study: Study) => Sample[]} */
function samplesOf({ nodes }) {
  const line = mainLine(nodes);
  return line.map((node, depth) => {
    const { review } = nodes[node];
    return {
      node,
      x: PADDING.x + ((100 - 2 * PADDING.x) * depth) / (line.length - 1),
      y: PADDING.y + (100 - 2 * PADDING.y) * (1 - (review?.score ? share(review.score) : 0.5)),
      isKnown: depth === 0 || Boolean(review),
      judgement: review?.judgement,
    };
  });
}

/** @type {(samples: Sample[], click: MouseEvent) => number} */
function nodeAt(samples, { currentTarget, clientX, clientY }) {
  const { left, top, width, height } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
  const across = (/** @type {Sample} */ { x }) => Math.abs(left + (width * x) / 100 - clientX);
  const away = (/** @type {Sample} */ one) => Math.hypot(across(one), top + (height * one.y) / 100 - clientY);
  const dots = samples
    .filter((one) => one.judgement && away(one) <= DOT_REACH)
    .sort((a, b) => away(a) - away(b));
  return (dots[0] ?? samples.toSorted((a, b) => across(a) - across(b))[0]).node;
}

/** @type {(page: Page, samples: Sample[], cursor: number) => unknown} */
function graph({ act, t }, samples, cursor) {
  const known = samples.filter(({ isKnown }) => isKnown);
  const [{ x, y }, current] = [known[known.length - 1], samples.find(({ node }) => node === cursor)];
  const right = known.at(-1) === samples.at(-1) ? 100 : x;
  const curve = `0,50 ${known.map((one) => `${one.x},${one.y}`).join(" ")} ${right},${y}`;
  const dot = (/** @type {Sample} */ one) =>
    svg`<circle class="dot ${one.judgement}" cx="${one.x}%" cy="${one.y}%" r="6" />`;
  return html`<svg
    id="graph"
    role="img"
    aria-label=${t.review.graph}
    @click=${(/** @type {MouseEvent} */ click) => act(goTo, nodeAt(samples, click))}
  >
    <svg viewBox="0 0 100 100" preserveAspectRatio="none">
      <polygon class="black-area" points="0,0 ${curve} ${right},0" />
      <polygon class="white-area" points="0,100 ${curve} ${right},100" />
      <line class="level" x1="0" x2="100" y1="50" y2="50" />
    </svg>
    ${current ? svg`<line class="cursor" x1="${current.x}%" x2="${current.x}%" y1="0" y2="100%" />` : nothing}
    ${samples.filter(({ judgement }) => judgement).map(dot)}
  </svg>`;
}

/**
 * One side's mistakes by kind. Each count leads to the next of its kind.
 * @type {(page: Page, samples: Sample[], color: Color) => unknown}
 */
function tally({ state, act, t }, samples, color) {
  const [{ study, cursor }, first] = [state.work.analysis, firstPly(state)];
  const own = samples.filter((one, depth) => one.judgement && moverAt(first + depth - 1) === color);
  const here = samples.find(({ node }) => node === cursor)?.x ?? 0;
  const counts = JUDGEMENTS.map((judgement) => {
    const found = own.filter((one) => one.judgement === judgement);
    const next = found.find(({ x }) => x > here) ?? found[0];
    const label = t.review.tally[judgement](found.length);
    return button(
      { id: `${color}-${judgement}`, label, isEnabled: Boolean(next), run: () => act(goTo, next.node) },
      judgement,
    );
  });
  const retry = () => act(startPuzzles, "mistakes", study.rules, mistakesIn(study, first, color));
  return html`<div class="tally">
    <div>
      ${manIcon(color)}<span class="name">${playerName(state, study, color) ?? t.colors[color]}</span>
    </div>
    ${counts}
    ${button({ id: `retry-${color}`, label: t.review.retry, isEnabled: own.length > 0, run: retry }, "secondary")}
  </div>`;
}

/** @type {(page: Page, open: OpenStudy) => unknown} */
function report(page, { study, cursor }) {
  const { act, t } = page;
  const samples = samplesOf(study);
  const [moves, reviewed] = [samples.length - 1, samples.filter(({ isKnown }) => isKnown).length - 1];
  const start = { id: "review", icon: "graph", label: t.review.start, run: () => act(oweReview) };
  const card = () =>
    html`<div id="report" class="card">
      ${graph(page, samples, cursor)}
      <div id="tallies">${COLORS.map((color) => tally(page, samples, color))}</div>
    </div>`;
  return [
    reviewed > 0 ? card() : nothing,
    study.isReviewOwed
      ? html`<progress
          id="review-progress"
          aria-label=${t.review.running}
          max=${moves}
          value=${reviewed}
        ></progress>`
      : nothing,
    !study.isReviewOwed && reviewed < moves ? button(start, "secondary") : nothing,
  ];
}

/** @param {Page} page */
export function reviewCard(page) {
  const { analysis } = page.state.work;
  return guard([analysis, firstPly(page.state), page.t], () => report(page, analysis));
}
