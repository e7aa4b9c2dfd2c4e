// A run of puzzles: made on demand, read from a file, the user's own mistakes, or the first lesson.

import { newStamp } from "./documents.js";
import { moverAt } from "./notation.js";
import { gameAt } from "./study.js";
import { mainLine } from "./tree.js";

/** @import { AboutPuzzle, Collection, Color, FoundPuzzle, Game, Rules, Topic, Value } from "../types.js" */
/** @import { Stamp } from "./documents.js" */
/** @import { Study } from "./study.js" */
/** @import { Lesson } from "./tree.js" */

/**
 * @typedef {object} Puzzle
 * @property {Game} game Up to the position.
 * @property {Value | null} value What the right moves keep, if that is proven.
 * @property {string[]} right None where the engine judges the attempt.
 * @property {string[]} line A right move and the play after it, if known.
 * @property {string | null} played The mistake that was made here.
 * @property {AboutPuzzle} [about]
 * @property {Topic} [topic] In the first lesson.
 */

/**
 * @typedef {object} Attempt
 * @property {string} move
 * @property {"right" | "wrong" | "shown" | null} verdict None until the engine has judged it.
 * @property {Lesson | null} lesson Why it is wrong, once the engine has said.
 * @property {number} [step] The plies after it that are on the board.
 */

/**
 * @typedef {object} RunFields
 * @property {"puzzles"} kind
 * @property {"made" | "file" | "mistakes" | "lesson"} source
 * @property {Rules} rules Of those still to be made.
 * @property {Puzzle[]} list
 * @property {number} index
 * @property {Attempt | null} attempt
 * @property {boolean} hasFailed At this puzzle.
 * @property {boolean} [isSolved] This one, at the first attempt.
 * @property {number} solved At the first attempt.
 */

/** @typedef {Stamp & RunFields} PuzzleRun */

export const MOST_PUZZLES = 1000;

/**
 * @param {PuzzleRun["source"]} source
 * @param {Rules} rules
 * @param {Puzzle[]} [list]
 * @returns {PuzzleRun}
 */
export const newRun = (source, rules, list = []) => ({
  ...newStamp(),
  kind: "puzzles",
  source,
  rules,
  list,
  index: 0,
  attempt: null,
  hasFailed: false,
  solved: 0,
});

/** @type {(run: PuzzleRun) => Puzzle | undefined} */
export const puzzleOf = ({ list, index }) => list[index];

/** @type {(rules: Rules, found: FoundPuzzle) => Puzzle} */
export const puzzleFrom = (rules, { start, value, moves, line, ...about }) => ({
  game: { rules, start, moves: [] },
  value,
  right: moves,
  line,
  played: null,
  about,
});

/**
 * The play after the attempt, as far as it is known.
 * @type {(run: PuzzleRun) => string[]}
 */
export function sequelOf(run) {
  const [{ attempt }, line] = [run, puzzleOf(run)?.line ?? []];
  if (attempt?.verdict === "wrong") return attempt.lesson?.refutation ?? [];
  return attempt && line[0] === attempt.move ? line.slice(1) : [];
}

/**
 * @param {Collection} collection
 * @returns {Puzzle[]}
 */
export const puzzlesIn = ({ games, setups }) =>
  games.flatMap(({ setup, answer }) => {
    const game = { ...setups[setup], moves: [] };
    return answer ? [{ game, value: answer.value, right: answer.moves, line: [], played: null }] : [];
  });

/**
 * @param {Study} study
 * @param {number} firstPly
 * @param {Color} color
 * @returns {Puzzle[]}
 */
export const mistakesIn = (study, firstPly, color) =>
  mainLine(study.nodes).flatMap((node, depth) => {
    const { parent, move, review } = study.nodes[node];
    const line = review?.lesson?.best ?? [];
    // A mark that names no better move, as an imported one may, is nothing to try again.
    if (!review?.judgement || (line[0] ?? move) === move || moverAt(firstPly + depth - 1) !== color)
      return [];
    return [{ game: gameAt(study, parent), value: null, right: [], line, played: move }];
  });
