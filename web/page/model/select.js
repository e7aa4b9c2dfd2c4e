// What follows from the state: the game on the board, and what is known about it.

import { gameOf } from "./draft.js";
import { parseMove, plyOf } from "./notation.js";
import { puzzleOf, sequelOf } from "./puzzles.js";
import { variantOf } from "./rules.js";
import { gameAt, newStudy } from "./study.js";
import { NEW_TRAINEE } from "./trainee.js";
import { ROOT, endOf, follow, newTree } from "./tree.js";
import { openOn } from "./work.js";

/** @import { Game, Rules } from "../types.js" */
/** @import { Answers, State } from "./state.js" */
/** @import { Ending, Study } from "./study.js" */

/** @param {Game} game */
export const gameKey = ({ rules, start, moves }) => JSON.stringify([rules, start, moves]);

/** @param {Rules} rules */
export const rulesKey = (rules) => JSON.stringify(rules);

/** @param {Game} game */
export const startOf = (game) => ({ ...game, moves: [] });

/**
 * @param {State} state
 * @param {Game} game
 */
export const viewOf = ({ views }, game) => views.get(gameKey(game));

/**
 * An answer counts only for the question that it was given to.
 * @template {keyof Answers} N
 * @param {State} state
 * @param {N} name
 * @param {string | undefined} key
 * @returns {NonNullable<Answers[N]>["value"] | undefined}
 */
export function answerTo({ answers }, name, key) {
  const answer = answers[name];
  return answer && answer.key === key ? answer.value : undefined;
}

/** @param {State} state */
export const openStudy = ({ work }) =>
  work.screen === "play" || work.screen === "analysis" ? work[work.screen] : undefined;

/** @param {State} state */
export const openCollection = (state) => answerTo(state, "collection", state.work.collection?.id);

/**
 * @param {State} state
 * @returns {Game}
 */
export function shownGame(state) {
  const { setup, work, browsing } = state;
  switch (work.screen) {
    case "editor":
      return gameOf(work.draft, variantOf(setup, work.draft.rules));
    case "puzzles": {
      const { rules, attempt } = work.puzzles;
      const game = puzzleOf(work.puzzles)?.game ?? { rules, start: null, moves: [] };
      const shown = attempt ? [attempt.move, ...sequelOf(work.puzzles).slice(0, attempt.step ?? 0)] : [];
      return { ...game, moves: [...game.moves, ...shown] };
    }
    case "library": {
      const start = openCollection(state)?.setups[browsing.setup];
      return start ? { ...start, moves: browsing.opening } : gameAt(work.analysis.study, ROOT);
    }
    default:
      return gameAt(work[work.screen].study, work[work.screen].cursor);
  }
}

/** @param {State} state */
export const shownKey = (state) => gameKey(shownGame(state));

/** @param {State} state */
export const shownView = (state) => viewOf(state, shownGame(state));

/**
 * What the analysis has found of the position on show.
 * @type {<N extends "lines" | "values" | "branches">(state: State, name: N) => NonNullable<Answers[N]>["value"]}
 */
export const engineAnswer = (state, name) =>
  (state.preferences.isEngineOn && answerTo(state, name, shownKey(state))) || [];

/** @param {State} state */
export const traineeOf = ({ preferences }) => preferences.trainee ?? NEW_TRAINEE;

/** @param {State} state */
export const reportKey = ({ work, browsing }) => `${work.collection?.id} ${browsing.player}`;

/** @param {Game} game */
export const studyOfGame = ({ rules, start, moves }) =>
  newStudy(rules, { start, nodes: follow(newTree(), ROOT, moves).nodes });

/**
 * What is on show, as a study of its own if it is none.
 * @param {State} state
 * @returns {Study}
 */
export const shownStudy = (state) => openStudy(state)?.study ?? studyOfGame(shownGame(state));

/**
 * The ply of the first move of the game on show.
 * @param {State} state
 */
export function firstPly(state) {
  const view = viewOf(state, startOf(shownGame(state)));
  return view ? plyOf(view) : 0;
}

/**
 * The game being played, whichever of its positions is on show.
 * @param {State} state
 */
export const liveGame = ({ work: { play } }) => gameAt(play.study, endOf(play.study.nodes));

/**
 * @param {State} state
 * @returns {Ending | null}
 */
export const liveEnding = (state) =>
  state.work.play.study.match?.ending ?? viewOf(state, liveGame(state))?.ending ?? null;

/**
 * The side to move in the game being played, unless that is over or not known yet.
 * @param {State} state
 */
export const liveTurn = (state) => (liveEnding(state) ? undefined : viewOf(state, liveGame(state))?.turn);

/** @param {State} state */
function mayMove(state) {
  const { screen, play, puzzles } = state.work;
  if (screen === "puzzles") return Boolean(puzzleOf(puzzles)) && !puzzles.attempt;
  if (screen !== "play") return screen === "analysis";
  const turn = liveTurn(state);
  return Boolean(turn) && turn !== play.study.match?.engine?.color && play.cursor === endOf(play.study.nodes);
}

/**
 * The moves that the user may make now.
 * @param {State} state
 */
export const legalMoves = (state) => (mayMove(state) ? (shownView(state)?.moves.map(parseMove) ?? []) : []);

/**
 * The question that a hint answers: between a mill and its capture it is another.
 * @param {State} state
 */
export function hintKey(state) {
  const { turn } = state.work;
  return shownKey(state) + (turn.to ? JSON.stringify(turn) : "");
}

/** @param {State} state */
export function shareKey(state) {
  const study = openStudy(state)?.study;
  return `${study?.revision} ${study?.isReviewOwed} ${shownKey(state)}`;
}

/**
 * Whether this tab runs the clocks, the engine and the review for the document on show.
 * @param {State} state
 */
export const isRunning = (state) => openOn(state.work)?.doc.id === state.conditions.running;
