// What the board remembers of a user's puzzles: a rating, those seen, and those to bring back.

/** @import { Rating, Rules } from "../types.js" */
/** @import { Puzzle } from "./puzzles.js" */

/**
 * @typedef {object} Trainee
 * @property {Rating | null} rating None before the first puzzle.
 * @property {string[]} seen The starts of the last puzzles tried.
 * @property {{puzzle: Puzzle, wait: number}[]} failed Each comes back after `wait` more puzzles.
 */

const MOST_SEEN = 400;
const MOST_FAILED = 50;
const WAIT = 3;

/** @type {Trainee} */
export const NEW_TRAINEE = { rating: null, seen: [], failed: [] };

/** @type {(puzzle: Puzzle) => string} */
const startOf = ({ game }) => game.start ?? "";

/** @type {(trainee: Trainee, puzzle: Puzzle) => boolean} */
export const hasSeen = ({ seen }, puzzle) => seen.includes(startOf(puzzle));

/** @type {(trainee: Trainee, puzzle: Puzzle, rating: Rating) => Trainee} */
export const rated = (trainee, puzzle, rating) => ({
  ...trainee,
  rating,
  seen: [...trainee.seen, startOf(puzzle)].slice(-MOST_SEEN),
});

/**
 * A puzzle keeps coming back until it is solved at the first try.
 * @type {(trainee: Trainee, puzzle: Puzzle, isSolved: boolean) => Trainee}
 */
export function afterFirstTry(trainee, puzzle, isSolved) {
  const others = trainee.failed
    .filter((one) => startOf(one.puzzle) !== startOf(puzzle))
    .map((one) => ({ ...one, wait: Math.max(one.wait - 1, 0) }));
  return { ...trainee, failed: isSolved ? others : [...others, { puzzle, wait: WAIT }].slice(-MOST_FAILED) };
}

/** @type {(trainee: Trainee, rules: Rules, listed: Puzzle[]) => Puzzle | undefined} */
export const dueAgain = ({ failed }, rules, listed) =>
  failed.find(
    ({ puzzle, wait }) =>
      wait === 0 &&
      JSON.stringify(puzzle.game.rules) === JSON.stringify(rules) &&
      !listed.map(startOf).includes(startOf(puzzle)),
  )?.puzzle;
