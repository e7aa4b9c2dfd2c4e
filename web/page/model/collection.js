// Totals over the games of a collection.

/** @import { Collection, ListedGame } from "../types.js" */

/**
 * @typedef {object} Browsing What part of a collection is on show.
 * @property {number} setup The rules and the start whose openings make the tree.
 * @property {string[]} opening
 * @property {string} player Empty for all.
 * @property {number} rows Of each list.
 */

/** @typedef {{name: string, games: number, wins: number, draws: number, losses: number}} Total */

export const PAGE_ROWS = 30;

/** @type {Browsing} */
export const WHOLE_COLLECTION = { setup: 0, opening: [], player: "", rows: PAGE_ROWS };

/**
 * Before a move is chosen, the games of other rules and starts are listed too.
 * @param {Collection} collection
 * @param {Browsing} browsing
 */
export const gamesShown = ({ games }, { setup, opening, player }) =>
  games.filter(
    (game) =>
      (!player || game.white === player || game.black === player) &&
      opening.every((move, ply) => game.setup === setup && game.opening[ply] === move),
  );

/**
 * @param {{name: string, result: string | null, win: string}[]} entries
 * @returns {Total[]}
 */
function totals(entries) {
  /** @type {Map<string, Total>} */
  const byName = new Map();
  for (const { name, result, win } of entries.filter((entry) => entry.name)) {
    const total = byName.get(name) ?? { name, games: 0, wins: 0, draws: 0, losses: 0 };
    byName.set(name, total);
    total.games += 1;
    if (result === win) total.wins += 1;
    else if (result === "1/2-1/2") total.draws += 1;
    else if (result) total.losses += 1;
  }
  return [...byName.values()];
}

/** @param {Total} total */
export const pointsOf = ({ wins, draws }) => wins + draws / 2;

/**
 * The most points first.
 * @param {ListedGame[]} games
 */
export const playerTotals = (games) =>
  totals(
    games.flatMap(({ white, black, result }) => [
      { name: white, result, win: "1-0" },
      { name: black, result, win: "0-1" },
    ]),
  ).sort((a, b) => pointsOf(b) - pointsOf(a));

/**
 * The moves played next, the commonest first, with White's wins and losses.
 * @param {ListedGame[]} games
 * @param {Browsing} browsing
 */
export const branches = (games, { setup, opening }) =>
  totals(
    games
      .filter((game) => game.setup === setup)
      .map((game) => ({ name: game.opening[opening.length], result: game.result, win: "1-0" })),
  ).sort((a, b) => b.games - a.games);
