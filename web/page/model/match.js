// Setting up a game, and its clocks.

import { opposite } from "./notation.js";
import { newStudy } from "./study.js";
import { mainLine } from "./tree.js";

/** @import { Color, Level, Rules, Setup } from "../types.js" */
/** @import { Study, TimeControl } from "./study.js" */

/**
 * @typedef {object} Opponent The choices of the dialog for a new game.
 * @property {"engine" | "person"} kind
 * @property {number} level From 1.
 * @property {number} movetime Of the top level, in milliseconds.
 * @property {Color | "alternate"} color The user's.
 * @property {string} clock Minutes and the seconds added for a move, such as `5+3`; or empty.
 */

/** @type {Opponent} */
export const FIRST_OPPONENT = { kind: "engine", level: 2, movetime: 1000, color: "alternate", clock: "" };

/**
 * @param {Setup} setup
 * @param {Level} level
 */
export const levelNumber = ({ levels }, { skill }) =>
  Math.max(
    levels.findLastIndex((level) => level.skill <= skill),
    0,
  ) + 1;

/**
 * @param {string} text
 * @returns {TimeControl | null}
 */
function timeControl(text) {
  const [minutes, seconds] = text.split("+").map(Number);
  return text ? { initial: 60_000 * minutes, increment: 1000 * seconds } : null;
}

/**
 * @param {Setup} setup
 * @param {Opponent} opponent
 */
function strength({ levels }, { level, movetime }) {
  return level < levels.length ? levels[level - 1] : { ...levels[levels.length - 1], movetime };
}

/**
 * @param {Setup} setup
 * @param {{rules: Rules, start: string | null}} position
 * @param {Opponent} opponent
 * @param {Color} color The user's.
 */
export function newMatch(setup, { rules, start }, opponent, color) {
  const engine = opponent.kind === "engine" ? { ...strength(setup, opponent), color: opposite(color) } : null;
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return newStudy(rules, {
    start,
    tags: [["Date", date.map((part) => String(part).padStart(2, "0")).join(".")]],
    bottom: engine ? color : "white",
    match: { engine, clock: timeControl(opponent.clock), thought: 0, ending: null },
  });
}

/**
 * The milliseconds that each side had when the turn began, if the game has clocks.
 * @param {Study} study
 */
export function clocksOf({ nodes, match }) {
  if (!match?.clock) return undefined;
  const { initial } = match.clock;
  const line = mainLine(nodes);
  const after = (/** @type {number | undefined} */ node) => nodes[node ?? 0].clock ?? initial;
  return {
    mover: after(line.at(-2)),
    waiter: after(line.at(-1)),
    increment: match.clock.increment,
    thought: match.thought,
  };
}
