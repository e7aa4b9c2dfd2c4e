// What the user asks for at the board. Each changes the work only once the core has agreed.

import { analyse } from "../actions/analysis.js";
import { makeMove } from "../actions/board.js";
import { inform, learn, learnView, type } from "../actions/page.js";
import { agreeDraw, startGame } from "../actions/play.js";
import { showAnswer } from "../actions/puzzles.js";
import { Refusal } from "../errors.js";
import { seenBy, share } from "../model/notation.js";
import { puzzleOf } from "../model/puzzles.js";
import { hintKey, legalMoves, liveGame, shownGame, shownKey } from "../model/select.js";
import { newStudy } from "../model/study.js";
import { candidates } from "../model/turn.js";
import { textsOf } from "../texts/index.js";

/** @import { Api } from "../api.js" */
/** @import { Game } from "../types.js" */
/** @import { Opponent } from "../model/match.js" */
/** @import { Context } from "./runner.js" */

const ADVICE = { movetime: 500 };
/** The engine takes a draw below this share of the bar; with men in hand, only when it is far behind. */
const DRAW_BELOW = { moving: 0.53, placing: 0.32 };

/** @type {(game: Game, move: string) => Game} */
const after = (game, move) => ({ ...game, moves: [...game.moves, move] });

/** @type {(context: Context, game: Game, opponent: Opponent) => Promise<void>} */
export async function beginGame({ api, act, amend }, game, opponent) {
  const view = await api.view(game);
  amend(learnView, game, view);
  act(startGame, game, view.turn, opponent);
}

/** @type {(context: Context, game: Game, name?: string) => Promise<void>} */
export async function beginAnalysis({ api, act, amend }, game, name) {
  amend(learnView, game, await api.view(game));
  act(analyse, newStudy(game.rules, { start: game.start, name }));
}

/**
 * The core reads the text, so that every spelling that it knows works here too.
 * @type {(context: Context, text: string) => Promise<void>}
 */
export async function playTyped(context, text) {
  const { state, api, act, amend } = context;
  const { last } = await api.view(after(shownGame(state), text.replace(/\s/g, "")));
  const mayMove = legalMoves(context.state).length > 0 && shownKey(context.state) === shownKey(state);
  if (!last || !mayMove) throw new Refusal(textsOf(state).board.notNow);
  amend(type, { move: "" });
  act(makeMove, last);
}

/**
 * Of some moves, the one that leaves the opponent the least.
 * @type {(api: Api, game: Game, moves: string[]) => Promise<string>}
 */
async function bestOf(api, game, moves) {
  const shares = [];
  for (const move of moves) {
    const { score } = await api.search(after(game, move), {
      movetime: Math.ceil(ADVICE.movetime / moves.length),
    });
    shares.push(score ? share(score) : 0);
  }
  return moves[shares.indexOf(Math.min(...shares))];
}

/**
 * Once a mill is closed, the hint is which man to take.
 * @type {(context: Context) => Promise<void>}
 */
export async function hint({ state, api, amend }) {
  const [game, { turn }] = [shownGame(state), state.work];
  const captures = turn.to ? candidates(legalMoves(state), turn).map(({ text }) => text) : [];
  const move = captures.length ? await bestOf(api, game, captures) : (await api.search(game, ADVICE)).move;
  if (move) amend(learn("hint", hintKey(state), move));
}

/**
 * The engine answers for the position in which the draw was offered, even if it has moved since.
 * @type {(context: Context) => Promise<void>}
 */
export async function offerDraw(context) {
  const { state, api, act, amend } = context;
  const { id, match } = state.work.play.study;
  if (!match?.engine) return act(agreeDraw);
  const game = liveGame(state);
  const [{ turn, hands }, { score }] = await Promise.all([api.view(game), api.search(game, ADVICE)]);
  if (context.state.work.play.study.id !== id) return;
  const engineShare = score ? share(seenBy(seenBy(score, turn), match.engine.color)) : 1;
  if (engineShare < DRAW_BELOW[hands.white + hands.black > 0 ? "placing" : "moving"]) act(agreeDraw);
  else amend(inform, textsOf(state).play.declined);
}

/** @type {(context: Context) => Promise<void>} */
export async function revealAnswer(context) {
  const puzzle = puzzleOf(context.state.work.puzzles);
  if (!puzzle) return;
  const move = puzzle.line[0] ?? puzzle.right[0] ?? (await context.api.search(puzzle.game, ADVICE)).move;
  if (move && puzzleOf(context.state.work.puzzles) === puzzle) context.act(showAnswer, move);
}
