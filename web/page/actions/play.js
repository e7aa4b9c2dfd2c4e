// A game against the engine, or between two people.

import { revise } from "../model/documents.js";
import { clocksOf, newMatch } from "../model/match.js";
import { PASS, moverAt, opposite, resultOf } from "../model/notation.js";
import { firstPly, liveEnding, liveTurn } from "../model/select.js";
import { withWork } from "../model/state.js";
import { atStart, newStudy, withNotes } from "../model/study.js";
import { endOf, follow, mainLine, prune } from "../model/tree.js";
import { NO_TURN } from "../model/turn.js";
import { analyse } from "./analysis.js";
import { closeDialog, prefer } from "./page.js";

/** @import { Color, Game } from "../types.js" */
/** @import { Opponent } from "../model/match.js" */
/** @import { State } from "../model/state.js" */
/** @import { Ending, Match, Study } from "../model/study.js" */

/** Milliseconds that taking back a move leaves its player. */
const LEAST_TIME = 1000;

/** @type {(state: State, study: Study) => State} */
export const resume = (state, study) =>
  withWork(state, { screen: "play", play: { study, cursor: endOf(study.nodes) }, turn: NO_TURN });

/** @type {(study: Study, changes: Partial<Match>) => Study} */
const withMatch = (study, changes) => ({ ...study, match: study.match && { ...study.match, ...changes } });

/**
 * @param {Study} last The game before.
 * @param {Game} game
 * @param {Color} turn
 */
function nextColor(last, game, turn) {
  if (game.start && game.start !== last.start) return turn;
  // A game that had hardly begun does not count as a turn with that colour.
  return last.match?.engine && last.nodes.length > 2 ? opposite(last.bottom) : last.bottom;
}

/** @type {(state: State, game: Game, turn: Color, opponent: Opponent) => State} */
export function startGame(state, game, turn, opponent) {
  const color =
    opponent.color === "alternate" ? nextColor(state.work.play.study, game, turn) : opponent.color;
  return resume(prefer(closeDialog(state), { opponent }), newMatch(state.setup, game, opponent, color));
}

/**
 * The same opponent and clocks, with the colours changed.
 * @type {(state: State) => State}
 */
export function rematch(state) {
  const { rules, start, match, bottom } = state.work.play.study;
  if (!match) return state;
  const engine = match.engine && { ...match.engine, color: bottom };
  const color = engine ? opposite(bottom) : bottom;
  const fresh = newMatch(state.setup, { rules, start }, state.preferences.opponent, color);
  const play = atStart(withMatch({ ...fresh, bottom: color }, { engine, clock: match.clock }));
  return { ...withWork(state, { play }), notice: null };
}

/** @type {(state: State, move: string) => State} */
export function playMove(state, move) {
  const { play } = state.work;
  const { nodes, node } = follow(play.study.nodes, endOf(play.study.nodes), [move]);
  const clocks = clocksOf(play.study);
  const clock = clocks && Math.round(clocks.mover - clocks.thought + clocks.increment);
  const study = withNotes(withMatch({ ...play.study, nodes }, { thought: 0 }), node, { clock });
  return withWork(state, { play: { study, cursor: node } });
}

/** @type {(study: Study, ending: Ending | null) => Study} */
const withEnding = (study, ending) =>
  revise(withMatch(study, { ending }), { result: ending && resultOf(ending) });

/** @type {(state: State, ending: Ending) => State} */
export function endGame(state, { winner, reason }) {
  const { study } = state.work.play;
  if (study.match?.ending) return state;
  const play = { study: withEnding(study, { winner, reason }), cursor: endOf(study.nodes) };
  return withWork(state, { play, turn: NO_TURN });
}

/** @type {(state: State) => State} */
export function resign(state) {
  const turn = liveTurn(state);
  if (!turn) return state;
  return endGame(state, {
    winner: state.work.play.study.match?.engine?.color ?? opposite(turn),
    reason: "resignation",
  });
}

/** @type {(state: State) => State} */
export const agreeDraw = (state) =>
  liveEnding(state) ? state : endGame(state, { winner: null, reason: "agreement" });

/** @type {(state: State, milliseconds: number) => State} */
export function tick(state, milliseconds) {
  const { play } = state.work;
  const [turn, clocks] = [liveTurn(state), clocksOf(play.study)];
  if (!turn || !clocks) return state;
  const thought = Math.min(clocks.thought + milliseconds, clocks.mover);
  const later = withWork(state, { play: { ...play, study: withMatch(play.study, { thought }) } });
  return thought < clocks.mover ? later : endGame(later, { winner: opposite(turn), reason: "time" });
}

/**
 * The last move that a person made. A pass is made for them.
 * @param {State} state
 */
export function lastOwnMove(state) {
  const { nodes, match } = state.work.play.study;
  const before = firstPly(state) - 1;
  return mainLine(nodes).findLast(
    (node, depth) =>
      depth > 0 && nodes[node].move !== PASS && moverAt(before + depth) !== match?.engine?.color,
  );
}

/**
 * Takes back a move and what has followed it. Its player does not get back the time that he has used.
 * @type {(study: Study, move: number) => Study}
 */
function without(study, move) {
  const shorter = { ...study, nodes: prune(study.nodes, move).nodes };
  const [now, then] = [clocksOf(study), clocksOf(shorter)];
  if (!now || !then) return shorter;
  const left = move === endOf(study.nodes) ? now.waiter : now.mover - now.thought;
  const thought = then.mover - (left - now.increment);
  return withMatch(shorter, { thought: Math.max(Math.min(thought, then.mover - LEAST_TIME), 0) });
}

/**
 * Takes back one thing: half a move, an ending that the rules did not bring, or a person's last move.
 * @type {(state: State) => State}
 */
export function takeBack(state) {
  const { play, turn } = state.work;
  if (turn.to) return withWork(state, { turn: NO_TURN });
  const [study, reason] = [withEnding(play.study, null), play.study.match?.ending?.reason];
  if (reason === "resignation" || reason === "agreement") return resume(state, study);
  // With no time for the turn, the game would end again at once.
  if (reason === "time") return resume(state, withMatch(study, { thought: 0 }));
  const move = lastOwnMove(state);
  return move ? resume(state, without(study, move)) : state;
}

/**
 * Opens a copy, so that the game itself can go on.
 * @type {(state: State, tags: Study["tags"]) => State}
 */
export function reviewGame(state, tags) {
  const { study } = state.work.play;
  return analyse(state, newStudy(study.rules, { ...study, tags, match: null, isReviewOwed: true }));
}
