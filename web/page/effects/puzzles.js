// What a run of puzzles calls for: the next one, the engine's word on an attempt, and the new rating.

import { addPuzzle, judgeAttempt, noteRating } from "../actions/puzzles.js";
import { Refusal } from "../errors.js";
import { puzzleFrom, puzzleOf } from "../model/puzzles.js";
import { gameKey, traineeOf } from "../model/select.js";
import { dueAgain, hasSeen } from "../model/trainee.js";
import { textsOf } from "../texts/index.js";

/** @import { State } from "../model/state.js" */
/** @import { Effect, Effects } from "./runner.js" */
/** @typedef {(state: State) => Effect | undefined} Need */

/** The puzzle on the board, and one to follow it at once. */
const PUZZLES_READY = 2;

/** @type {Need} */
function morePuzzles(state) {
  const [{ id, source, rules, list }, trainee] = [state.work.puzzles, traineeOf(state)];
  if (source !== "made" || list.length >= PUZZLES_READY) return undefined;
  const listed = list.map(({ game }) => game.start ?? "");
  return {
    key: id + listed.join(),
    async run({ api, amend }) {
      const again = dueAgain(trainee, rules, list);
      if (again) return amend(addPuzzle, again);
      const found = await api.puzzle(rules, trainee.rating, [...trainee.seen, ...listed]);
      if (!found) throw new Refusal(textsOf(state).puzzles.noneFound);
      amend(addPuzzle, puzzleFrom(rules, found));
    },
  };
}

/** @type {Need} */
function verdict({ work: { puzzles } }) {
  const [puzzle, { attempt, source }] = [puzzleOf(puzzles), puzzles];
  if (!puzzle || !attempt || attempt.lesson || source === "lesson") return undefined;
  if ((attempt.verdict ?? "wrong") !== "wrong") return undefined;
  const [{ game, value, right }, { move }] = [puzzle, attempt];
  const answer = value && right.length > 0 ? { value, moves: right } : undefined;
  const asked = { ...game, moves: [...game.moves, move], first: game.moves.length + 1, answer };
  return {
    key: gameKey(game) + move,
    run: ({ api, amend }) => api.review(asked, (finding) => amend(judgeAttempt, move, finding)),
  };
}

/**
 * Only the first try at a puzzle that is new to the user counts.
 * @type {Need}
 */
function rating(state) {
  const [run, trainee] = [state.work.puzzles, traineeOf(state)];
  const puzzle = puzzleOf(run);
  const { difficulty } = puzzle?.about ?? {};
  if (!puzzle || difficulty === undefined || !(run.hasFailed || run.isSolved) || hasSeen(trainee, puzzle))
    return undefined;
  return {
    key: gameKey(puzzle.game),
    run: async ({ api, amend }) =>
      amend(noteRating, puzzle, await api.rate(trainee.rating, difficulty, Boolean(run.isSolved))),
  };
}

/** @type {(state: State) => Effects} */
export const puzzleEffects = (state) => ({
  puzzles: morePuzzles(state),
  verdict: verdict(state),
  rating: rating(state),
});
