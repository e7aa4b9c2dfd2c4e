// The board with the strips above and below it: who plays, the men in each hand, and the clocks.

import { clocksOf } from "../model/match.js";
import { clockText, moverAt, opposite } from "../model/notation.js";
import { puzzleOf } from "../model/puzzles.js";
import { firstPly, liveGame, openStudy } from "../model/select.js";
import { Geometry } from "../picture/picture.js";
import { playerName } from "../texts/phrases.js";
import { html, nothing } from "../vendor/lit-html.js";
import { board } from "./board.js";
import { manIcon } from "./controls.js";
import { advantageBar } from "./engine.js";
import { watchForDrag } from "./gestures.js";
import { sceneOf } from "./scene.js";

/** @import { Color } from "../types.js" */
/** @import { State } from "../model/state.js" */
/** @import { Page } from "./controls.js" */
/** @import { Scene } from "./scene.js" */

/** Milliseconds from which a clock warns. */
const LOW_TIME = 20_000;

/** @type {(page: Page, color: Color) => unknown} */
function clock({ state, t }, color) {
  const { screen, play } = state.work;
  const clocks = screen === "play" && clocksOf(play.study);
  if (!clocks) return nothing;
  const isMover = moverAt(firstPly(state) + liveGame(state).moves.length) === color;
  const left = isMover ? clocks.mover - clocks.thought : clocks.waiter;
  const kind = `${isMover && !play.study.match?.ending ? "running" : ""} ${left < LOW_TIME ? "low" : ""}`;
  return html`<span class="clock ${kind}" role="timer" aria-label=${t.play.clockOf(t.colors[color])}
    >${clockText(left)}</span
  >`;
}

/** @type {(page: Page, scene: Scene, color: Color, id: string) => unknown} */
function strip(page, { variant, men, hands, removals, turn, flying }, color, id) {
  const { state, act, t } = page;
  const study = openStudy(state)?.study;
  const counts = [
    t.board.onBoard(men.filter((man) => man.color === color).length),
    ...(hands[color] > 0 ? [t.board.inHand(hands[color])] : []),
  ];
  const lift = (/** @type {PointerEvent} */ event) =>
    watchForDrag(event, act, new Geometry(variant), null, color);
  return html`<div id=${id} class="player ${turn === color ? "to-move" : ""}">
    ${manIcon(color)}
    <span class="who">
      <span class="name">${(study && playerName(state, study, color)) ?? t.colors[color]}</span>
      <span class="count">${counts.map((count) => html`<span>${count}</span>`)}</span>
    </span>
    ${flying.includes(color) ? html`<span class="flying">${t.board.flies}</span>` : nothing}
    ${removals[color] > 0 ? html`<span class="owing">${t.board.owes(removals[color])}</span>` : nothing}
    <span class="hand" @pointerdown=${lift}
      >${Array.from({ length: hands[color] }, () => manIcon(color))}</span
    >
    ${clock(page, color)}
  </div>`;
}

/** @type {(state: State) => Color} */
function bottomOf(state) {
  const puzzle = state.work.screen === "puzzles" && puzzleOf(state.work.puzzles);
  if (puzzle) return moverAt(firstPly(state) + puzzle.game.moves.length);
  return openStudy(state)?.study.bottom ?? "white";
}

/** @param {Page} page */
export function table(page) {
  const [scene, bottom] = [sceneOf(page.state), bottomOf(page.state)];
  return html`<div id="table">
    ${strip(page, scene, opposite(bottom), "top-player")} ${board(page, scene)}
    ${page.state.work.screen === "analysis" ? advantageBar(page) : nothing}
    ${strip(page, scene, bottom, "bottom-player")}
  </div>`;
}
