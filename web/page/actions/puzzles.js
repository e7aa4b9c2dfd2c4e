// Solving puzzles, and retrying one's own mistakes.

import { revise } from "../model/documents.js";
import { MOST_PUZZLES, newRun, puzzleOf, sequelOf } from "../model/puzzles.js";
import { traineeOf } from "../model/select.js";
import { withWork } from "../model/state.js";
import { lessonOf } from "../model/study.js";
import { afterFirstTry, rated } from "../model/trainee.js";
import { closeDialog, prefer } from "./page.js";

/** @import { Finding, Rating, Rules } from "../types.js" */
/** @import { Attempt, Puzzle, PuzzleRun } from "../model/puzzles.js" */
/** @import { State } from "../model/state.js" */

/** @type {(state: State, changes: Partial<PuzzleRun>) => State} */
const withRun = (state, changes) => withWork(state, { puzzles: revise(state.work.puzzles, changes) });

/** @type {(state: State, source: PuzzleRun["source"], rules: Rules, list?: Puzzle[], name?: string) => State} */
export const startPuzzles = (state, source, rules, list, name = "") =>
  withWork(closeDialog(state), {
    screen: "puzzles",
    puzzles: { ...newRun(source, rules, list?.slice(0, MOST_PUZZLES)), name },
  });

/** @type {(state: State, puzzle: Puzzle) => State} */
export const addPuzzle = (state, puzzle) => withRun(state, { list: [...state.work.puzzles.list, puzzle] });

/** @type {(state: State, puzzle: Puzzle, rating: Rating) => State} */
export const noteRating = (state, puzzle, rating) =>
  prefer(state, { trainee: rated(traineeOf(state), puzzle, rating) });

/**
 * Only the first verdict on a puzzle counts.
 * @type {(state: State, judged: Attempt) => State}
 */
function withAttempt(state, judged) {
  const run = state.work.puzzles;
  if (!judged.verdict || run.hasFailed || run.isSolved) return withRun(state, { attempt: judged });
  const [puzzle, isSolved] = [puzzleOf(run), judged.verdict === "right"];
  const noted = puzzle?.about
    ? prefer(state, { trainee: afterFirstTry(traineeOf(state), puzzle, isSolved) })
    : state;
  return withRun(noted, {
    attempt: judged,
    hasFailed: !isSolved,
    isSolved,
    solved: run.solved + Number(isSolved),
  });
}

/**
 * @param {Puzzle} puzzle
 * @param {string} move
 * @returns {Attempt["verdict"]}
 */
function knownVerdict({ right, line, played }, move) {
  if (move === played) return "wrong";
  if (right.includes(move) || move === line[0]) return "right";
  return right.length > 0 ? "wrong" : null;
}

/** @type {(state: State, move: string) => State} */
export function attempt(state, move) {
  const puzzle = puzzleOf(state.work.puzzles);
  return puzzle ? withAttempt(state, { move, verdict: knownVerdict(puzzle, move), lesson: null }) : state;
}

/** @type {(state: State, move: string, finding: Finding) => State} */
export function judgeAttempt(state, move, finding) {
  const verdict = state.work.puzzles.attempt?.verdict ?? (finding.judgement ? "wrong" : "right");
  return withAttempt(state, { move, verdict, lesson: lessonOf(finding) });
}

/** @type {(state: State, move: string) => State} */
export const showAnswer = (state, move) => withAttempt(state, { move, verdict: "shown", lesson: null });

/**
 * Shows so many plies of the line after the attempt. That is no change to undo.
 * @type {(state: State, plies: number) => State}
 */
export function showSequel(state, plies) {
  const run = state.work.puzzles;
  const step = Math.max(0, Math.min(plies, sequelOf(run).length));
  return run.attempt ? withWork(state, { puzzles: { ...run, attempt: { ...run.attempt, step } } }) : state;
}

/** @type {(state: State) => State} */
export const tryAgain = (state) => withRun(state, { attempt: null });

/**
 * Puzzles made on demand are dropped once they are done, or the list would only grow.
 * @type {(state: State) => State}
 */
export function nextPuzzle(state) {
  const { source, list, index } = state.work.puzzles;
  const place = source === "made" ? { list: list.slice(1) } : { index: Math.min(index + 1, list.length) };
  return withRun(state, { ...place, attempt: null, hasFailed: false, isSolved: false });
}
