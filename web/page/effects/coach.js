// What the user asks of the coach: the first lesson, a repertoire, and a report on a player.

import { learn } from "../actions/page.js";
import { startPuzzles } from "../actions/puzzles.js";
import { Refusal } from "../errors.js";
import { ownOpenings, reportedGames } from "../model/coach.js";
import { reportKey, shownGame } from "../model/select.js";
import { textsOf } from "../texts/index.js";
import { download } from "./exchange.js";

/** @import { Collection, Color, PlayerReport } from "../types.js" */
/** @import { Context } from "./runner.js" */

/** @type {(context: Context) => Promise<void>} */
export async function beginLesson({ api, act }) {
  const { rules, steps } = await api.lesson();
  const list = steps.map(({ topic, start, right }) => ({
    game: { rules, start, moves: [] },
    value: null,
    right,
    line: [],
    played: null,
    topic,
  }));
  act(startPuzzles, "lesson", rules, list);
}

/** @type {(context: Context, side: Color) => Promise<void>} */
export async function downloadRepertoire({ state, api }, side) {
  const game = shownGame(state);
  const pgn = await api.repertoire(game, ownOpenings(state, game), side);
  if (!pgn) throw new Refusal(textsOf(state).explorer.noRepertoire);
  download(`repertoire-${side}.pgn`, pgn);
}

/**
 * The report grows game by game, and goes on from where it was stopped.
 * @type {(context: Context, collection: Collection) => Promise<void>}
 */
export async function makeReport({ state, api, amend }, collection) {
  const [key, { player }, known] = [reportKey(state), state.browsing, state.answers.report];
  /** @type {PlayerReport | undefined} */
  let report = known?.key === key ? known.value : undefined;
  for (const { game, number, side } of reportedGames(collection, player).slice(report?.results.games)) {
    const { rules } = collection.setups[game.setup];
    report = await api.report({ text: game.pgn, rules, side, number, report });
    amend(learn("report", key, report));
  }
}
