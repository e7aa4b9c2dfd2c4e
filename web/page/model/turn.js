// Puts a move together point by point, by narrowing down the core's list of legal moves.

/** @import { Move } from "./notation.js" */

/**
 * @typedef {object} Turn What has been chosen of a move so far.
 * @property {string | null} from The man picked up.
 * @property {string | null} to Where the man has landed, while captures are still to be chosen.
 * @property {string[]} captures
 */

/** @type {Turn} */
export const NO_TURN = { from: null, to: null, captures: [] };

/**
 * The legal moves that agree with what has been chosen.
 * @param {Move[]} legal
 * @param {Turn} turn
 */
export const candidates = (legal, { from, to, captures }) =>
  legal.filter(
    (move) =>
      move.from === from &&
      (to === null || move.to === to) &&
      captures.every((point) => move.captures.includes(point)),
  );

/**
 * The points that can be chosen next: men to pick up, points to land on, and men to take.
 * @param {Move[]} legal
 * @param {Turn} turn
 */
export function choices(legal, turn) {
  const open = candidates(legal, turn);
  const victims = open.filter(({ to }) => to === turn.to).flatMap(({ captures }) => captures);
  return {
    sources: new Set(turn.to ? [] : legal.flatMap(({ from }) => from ?? [])),
    destinations: new Set(turn.to ? [] : open.flatMap(({ to }) => to ?? [])),
    victims: new Set(victims.filter((point) => !turn.captures.includes(point))),
  };
}

/**
 * Adds a point to the turn. One that makes no sense puts the man back, unless a capture is owed.
 * @param {Move[]} legal
 * @param {Turn} turn
 * @param {string} point
 * @returns {Turn}
 */
export function extend(legal, turn, point) {
  const { sources, destinations, victims } = choices(legal, turn);
  if (victims.has(point)) return { ...turn, captures: [...turn.captures, point] };
  if (destinations.has(point)) return { ...turn, to: point };
  if (sources.has(point) && point !== turn.from) return { ...NO_TURN, from: point };
  return victims.size > 0 && point !== turn.to ? turn : NO_TURN;
}

/**
 * The move, once nothing is left to choose.
 * @param {Move[]} legal
 * @param {Turn} turn
 */
export const wholeMove = (legal, turn) =>
  turn.to || turn.captures.length > 0
    ? candidates(legal, turn).find(({ captures }) => captures.length === turn.captures.length)
    : undefined;
