// What the user does on the board, on whichever screen.

import { legalMoves, openStudy, shownView } from "../model/select.js";
import { withWork } from "../model/state.js";
import { ROOT, childrenOf, endOf } from "../model/tree.js";
import { NO_TURN, choices, extend, wholeMove } from "../model/turn.js";
import { textsOf } from "../texts/index.js";
import { playLine } from "./analysis.js";
import { dropMan, useTool } from "./editor.js";
import { inform } from "./page.js";
import { playMove } from "./play.js";
import { attempt, showSequel } from "./puzzles.js";

/** @import { Drag, State } from "../model/state.js" */
/** @import { OpenStudy } from "../model/study.js" */

/** @satisfies {Record<string, (open: OpenStudy) => number>} */
export const STEPS = {
  first: () => ROOT,
  previous: ({ study, cursor }) => Math.max(study.nodes[cursor].parent, ROOT),
  next: ({ study, cursor }) => childrenOf(study.nodes, cursor)[0] ?? cursor,
  last: ({ study }) => endOf(study.nodes),
};

/** @type {(state: State, cursor: number) => State} */
export function goTo(state, cursor) {
  const open = openStudy(state);
  return open?.study.nodes[cursor] ? withWork(state, { [state.work.screen]: { ...open, cursor } }) : state;
}

/** @type {(state: State, where: keyof typeof STEPS) => State} */
export function step(state, where) {
  const open = openStudy(state);
  if (open) return goTo(state, STEPS[where](open));
  const shown = state.work.puzzles.attempt?.step ?? 0;
  const plies = { first: 0, previous: shown - 1, next: shown + 1, last: Infinity }[where];
  return state.work.screen === "puzzles" ? showSequel(state, plies) : state;
}

/** @type {(state: State, move: string) => State} */
export function makeMove(state, move) {
  if (!legalMoves(state).some(({ text }) => text === move)) return state;
  const quiet = { ...state, notice: null };
  if (state.work.screen === "play") return playMove(quiet, move);
  return state.work.screen === "puzzles" ? attempt(quiet, move) : playLine(quiet, [move]);
}

/**
 * Says why, if the man that is picked up may not go to this point because of a ban.
 * @type {(state: State, to: string | undefined) => State}
 */
function explainBan(state, to) {
  const [{ from, to: landed }, banned] = [state.work.turn, shownView(state)?.banned];
  return !landed && banned === `${from}-${to}` ? inform(state, textsOf(state).board.banned(banned)) : state;
}

/** @type {(state: State, point: string) => State} */
export function choose(state, point) {
  if (state.work.screen === "editor") return useTool(state, point);
  if (!shownView(state)) {
    return "shown" in state.failures ? state : { ...state, earlyPoints: [...state.earlyPoints, point] };
  }
  const [legal, banned] = [legalMoves(state), shownView(state)?.banned];
  // A man whose only step is banned cannot even be picked up.
  const isHeld =
    legal.length > 0 &&
    !state.work.turn.to &&
    banned?.startsWith(point) &&
    !legal.some(({ from }) => from === point);
  if (banned && isHeld) return inform(putBack(state), textsOf(state).board.banned(banned));
  const turn = extend(legal, state.work.turn, point);
  const move = wholeMove(legal, turn);
  return move ? makeMove(state, move.text) : withWork(explainBan(state, point), { turn });
}

/** @type {(state: State) => State} */
export const chooseEarlyPoints = (state) =>
  state.earlyPoints.reduce(choose, /** @type {State} */ ({ ...state, earlyPoints: [] }));

/** @type {(state: State) => State} */
export const putBack = (state) => ({ ...withWork(state, { turn: NO_TURN }), drag: null });

/** @type {(state: State, drag: Drag) => State} */
export function dragMan(state, drag) {
  const { screen, turn } = state.work;
  if (screen === "editor" || state.drag) return { ...state, drag };
  const mayLift = legalMoves(state).some(({ from }) => from === drag.from);
  if (turn.to || !mayLift || drag.color !== shownView(state)?.turn) return state;
  return { ...withWork(state, { turn: { ...NO_TURN, from: drag.from } }), drag };
}

/** @type {(state: State, to: string | undefined) => State} */
export function drop(state, to) {
  const { drag, work } = state;
  if (!drag) return state;
  const dropped = { ...state, drag: null };
  if (work.screen === "editor") return dropMan(dropped, drag, to);
  if (to && choices(legalMoves(state), work.turn).destinations.has(to)) return choose(dropped, to);
  return to === drag.from ? dropped : putBack(explainBan(dropped, to));
}
