// Which of the user's games the coach is told of.

import { listsOf } from "./library.js";
import { COLORS } from "./notation.js";
import { openCollection } from "./select.js";
import { gameAt, isPlayed } from "./study.js";
import { endOf } from "./tree.js";

/** @import { Collection, Game, PlayerReport } from "../types.js" */
/** @import { Puzzle } from "./puzzles.js" */
/** @import { State } from "./state.js" */

/** These keep a request below the core's limit of size. */
const MOST_OPENINGS = 5000;
const OPENING_PLIES = 24;
const MOST_REPORTED = 300;

/**
 * The first moves of the games played here, and of the collection that is open, in the variant of `game`.
 * @type {(state: State, game: Game) => string[][]}
 */
export function ownOpenings(state, { rules, start, moves }) {
  if (start || moves.length >= OPENING_PLIES) return [];
  const isFit = (/** @type {Omit<Game, "moves">} */ other) =>
    !other.start && other.rules.variant === rules.variant;
  const studies = listsOf(state.library.documents).kept.flatMap((doc) =>
    doc.kind === "study" && isFit(doc)
      ? [{ doc, line: gameAt(doc, endOf(doc.nodes)).moves.slice(0, OPENING_PLIES) }]
      : [],
  );
  const ownLines = studies.filter(({ doc }) => doc.match).map(({ line }) => line);
  // The review of a game played here is a copy of it.
  const copies = new Set(ownLines.map(String));
  const others = studies.filter(({ doc, line }) => !doc.match && isPlayed(doc) && !copies.has(String(line)));
  const played = [...ownLines, ...others.map(({ line }) => line)];
  const { games = [], setups = [] } = openCollection(state) ?? {};
  const listed = games.filter(({ setup }) => isFit(setups[setup])).map(({ opening }) => opening);
  return [...played, ...listed].slice(0, MOST_OPENINGS);
}

/**
 * A player's last games, each with its number in the collection.
 * @param {Collection} collection
 * @param {string} player
 */
export const reportedGames = ({ games }, player) =>
  games
    .flatMap((game, index) =>
      COLORS.filter((side) => game[side] === player).map((side) => ({ game, number: index + 1, side })),
    )
    .slice(-MOST_REPORTED);

/** @type {(collection: Collection, report: PlayerReport) => Puzzle[]} */
export const mistakesOf = ({ games, setups }, { puzzles }) =>
  puzzles.map(({ game, start, played, line }) => ({
    game: { rules: setups[games[game - 1].setup].rules, start, moves: [] },
    value: null,
    right: [],
    line,
    played,
  }));
