// Solving puzzles, and retrying one's own mistakes.

import { revise } from "../model/documents.js";
import { MOST_PUZZLES, newRun, puzzleOf } from "../model/puzzles.js";
import { withWork } from "../model/state.js";
import { lessonOf } from "../model/study.js";
import { closeDialog } from "./page.js";

/** @import { Finding, FoundPuzzle, Rules } from "../types.js" */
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

/** @type {(state: State, found: FoundPuzzle) => State} */
export function addPuzzle(state, { start, value, moves, line }) {
  const { rules, list } = state.work.puzzles;
  const puzzle = { game: { rules, start, moves: [] }, value, right: moves, line, played: null };
  return withRun(state, { list: [...list, puzzle] });
}

/** @type {(state: State, judged: Attempt) => State} */
function withAttempt(state, judged) {
  const { hasFailed, solved } = state.work.puzzles;
  return withRun(state, {
    attempt: judged,
    hasFailed: hasFailed || judged.verdict === "wrong" || judged.verdict === "shown",
    solved: solved + Number(judged.verdict === "right" && !hasFailed),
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

/** @type {(state: State) => State} */
export const tryAgain = (state) => withRun(state, { attempt: null });

/**
 * Puzzles made on demand are dropped once they are done, or the list would only grow.
 * @type {(state: State) => State}
 */
export function nextPuzzle(state) {
  const { source, list, index } = state.work.puzzles;
  const place = source === "made" ? { list: list.slice(1) } : { index: Math.min(index + 1, list.length) };
  return withRun(state, { ...place, attempt: null, hasFailed: false });
}
