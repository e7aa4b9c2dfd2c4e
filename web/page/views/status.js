// Says whose turn it is and what to do, and gives the cues: a mill, flying, a draw that is near.

import { makeMove } from "../actions/board.js";
import { PASS, opposite, parseMove } from "../model/notation.js";
import { legalMoves, shownView } from "../model/select.js";
import { endingText } from "../texts/phrases.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button } from "./controls.js";

/** @import { View } from "../types.js" */
/** @import { Texts } from "../texts/index.js" */
/** @import { Page } from "./controls.js" */

/**
 * What a move that has been begun still needs.
 * @param {Page} page
 */
export function turnPrompt({ state, t }) {
  const [{ from, to }, view] = [state.work.turn, shownView(state)];
  if (to && view) return view.gaps.includes(to) ? t.board.takeBeside : t.board.take[opposite(view.turn)];
  return from ? t.board.chooseTarget(from) : undefined;
}

/** @type {(t: Texts, view: View) => string} */
function positionText(t, { ending, duty, moves, turn }) {
  if (ending) return endingText(t, ending);
  if (duty) return t.board.duties[duty](t.colors[turn], t.colors[opposite(turn)]);
  const slides = moves.filter((move) => parseMove(move).from).length;
  return t.board.turn[slides === 0 ? "place" : slides === moves.length ? "move" : "either"](t.colors[turn]);
}

/**
 * The most pressing cue.
 * @type {(t: Texts, view: View) => string}
 */
function cueOf(t, { ending, near_draws: [draw], flying, turn, last, mills }) {
  if (ending) return "";
  if (draw) return draw.kind === "counter" ? t.board.nearCounter(draw.plies) : t.board.nearRepetition;
  if (flying.includes(turn)) return t.board.mayFly(t.colors[turn]);
  const { to } = parseMove(last ?? "");
  const isMill = to && mills.some((mill) => mill.includes(to));
  return isMill ? t.board.closedMill(t.colors[opposite(turn)]) : "";
}

/**
 * @param {Page} page
 * @param {{headline?: string, cue?: string}} [instead] A screen's own words.
 */
export function status(page, { headline, cue } = {}) {
  const { state, act, t } = page;
  const view = shownView(state);
  // In a game it is played unasked.
  const mayPass = state.work.screen !== "play" && legalMoves(state).some(({ text }) => text === PASS);
  const pass = { id: "pass", label: t.board.pass, run: () => act(makeMove, PASS) };
  const announcement = view?.last ? t.board.spoken(t.colors[opposite(view.turn)], parseMove(view.last)) : "";
  return html`<div class="status" aria-live="polite">
    <span id="announcer" class="unseen">${announcement}</span>
    <strong id="status">${turnPrompt(page) ?? headline ?? (view ? positionText(t, view) : "")}</strong>
    <span id="cue">${cue ?? (view ? cueOf(t, view) : "")}</span>
    ${mayPass ? button(pass, "secondary") : nothing}
  </div>`;
}
