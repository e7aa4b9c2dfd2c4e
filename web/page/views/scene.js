// What stands on the board and beside it, worked out from the state.

import { opposite, parseMove } from "../model/notation.js";
import { variantOf } from "../model/rules.js";
import * as select from "../model/select.js";
import { candidates, choices } from "../model/turn.js";

/** @import { Color, Game, Value, Variant, View } from "../types.js" */
/** @import { Move } from "../model/notation.js" */
/** @import { State } from "../model/state.js" */
/** @import { MoveNode } from "../model/tree.js" */
/** @typedef {{id: string, point: string, color: Color}} Man His id stays as he moves, so that he slides. */
/** @typedef {{move: string, kind: "best" | "other" | "hint"}} Suggestion */

/**
 * @typedef {object} Scene
 * @property {Variant} variant
 * @property {Man[]} men
 * @property {Record<Color, number>} hands
 * @property {string[]} marks
 * @property {Record<Color, string[]>} spent
 * @property {Record<Color, number>} removals
 * @property {Color | null} turn
 * @property {Color[]} flying
 * @property {string[][]} mills
 * @property {string | null} last The last move.
 * @property {MoveNode} [node] Of the last move.
 * @property {string | null} selected
 * @property {Set<string>} sources
 * @property {Set<string>} destinations
 * @property {Set<string>} victims
 * @property {Map<string, Value>} values
 * @property {Suggestion[]} suggestions
 */

/** @type {Omit<Scene, "variant">} */
const BARE = {
  men: [],
  hands: { white: 0, black: 0 },
  marks: [],
  spent: { white: [], black: [] },
  removals: { white: 0, black: 0 },
  turn: null,
  flying: [],
  mills: [],
  last: null,
  selected: null,
  sources: new Set(),
  destinations: new Set(),
  victims: new Set(),
  values: new Map(),
  suggestions: [],
};

/** @type {(men: View["men"]) => Man[]} */
const listOf = (men) => Object.entries(men).map(([point, color]) => ({ id: point + color, point, color }));

/**
 * Moves the men as the moves say, so that the board need not wait for the core.
 * @param {View} start
 * @param {Omit<Move, "text">[]} moves
 */
function replay(start, moves) {
  const hands = { ...start.hands };
  let [men, color] = [listOf(start.men), start.turn];
  for (const [ply, { from, to, captures }] of moves.entries()) {
    men = men.filter(({ point }) => !captures.includes(point));
    if (to && from) {
      men = men.map((man) => (man.point === from ? { ...man, point: to } : man));
    } else if (to) {
      men.push({ id: String(ply), point: to, color });
      hands[color] -= 1;
    }
    color = opposite(color);
  }
  return { men, hands, turn: color };
}

/**
 * For each point that can be chosen next, the best value that it leads to.
 * @param {State} state
 * @param {Move[]} legal
 */
function valuesByPoint(state, legal) {
  const { turn } = state.work;
  const open = turn.from || turn.to ? candidates(legal, turn) : legal;
  /** @type {Map<string, Value>} */
  const byPoint = new Map();
  for (const { move, value } of select.answerTo(state, "values", select.shownKey(state)) ?? []) {
    if (!open.some(({ text }) => text === move)) continue;
    const { from, to, captures } = parseMove(move);
    for (const point of turn.to || !to ? captures : [turn.from ? to : (from ?? to)]) {
      if (!byPoint.has(point) && !turn.captures.includes(point)) byPoint.set(point, value);
    }
  }
  return byPoint;
}

/**
 * @param {State} state
 * @param {Move[]} legal
 * @returns {Partial<Scene>}
 */
function advice(state, legal) {
  if (state.work.screen === "analysis" && state.preferences.isEngineOn) {
    const lines = state.work.turn.to ? [] : (select.answerTo(state, "lines", select.shownKey(state)) ?? []);
    return {
      suggestions: lines.map(({ pv }, rank) => ({ move: pv[0], kind: rank ? "other" : "best" })),
      values: valuesByPoint(state, legal),
    };
  }
  const move = state.work.screen === "play" && select.answerTo(state, "hint", select.hintKey(state));
  return move ? { suggestions: [{ move, kind: "hint" }] } : {};
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {View} start
 * @returns {Partial<Scene>}
 */
function inGame(state, game, start) {
  const { from, to, captures } = state.work.turn;
  const [view, open, legal] = [select.viewOf(state, game), select.openStudy(state), select.legalMoves(state)];
  const made = game.moves.map(parseMove);
  const { men, hands, turn } = replay(start, to ? [...made, { from, to, captures }] : made);
  // Until the core has answered, what the moves do not show stays as it was a move ago.
  const known = view ?? select.viewOf(state, { ...game, moves: game.moves.slice(0, -1) });
  const inHand = (/** @type {Color} */ color) =>
    known
      ? Math.min(hands[color], known.hands[color] - Number(Boolean(to && !from) && color === known.turn))
      : hands[color];
  return {
    men,
    hands: { white: inHand("white"), black: inHand("black") },
    ...(known && { marks: known.marks, spent: known.spent }),
    ...(view && !view.ending && { removals: view.removals }),
    turn: view?.ending ? null : (view?.turn ?? turn),
    flying: view?.ending ? [] : (view?.flying ?? []),
    mills: view?.mills.filter((mill) => mill.every((one) => men.some(({ point }) => point === one))) ?? [],
    last: to ? null : (game.moves.at(-1) ?? null),
    node: open?.study.nodes[open.cursor],
    selected: to ?? from,
    ...choices(legal, state.work.turn),
    ...advice(state, legal),
  };
}

/**
 * @param {State} state
 * @returns {Scene}
 */
export function sceneOf(state) {
  const game = select.shownGame(state);
  const bare = { ...BARE, variant: variantOf(state.setup, game.rules) };
  if (state.work.screen === "editor") {
    const { men, hands, turn, marks = [] } = state.work.draft;
    const spent = select.viewOf(state, game)?.spent ?? bare.spent;
    return {
      ...bare,
      men: listOf(men),
      hands,
      marks: marks.filter((point) => !men[point]),
      spent,
      turn,
      sources: new Set(Object.keys(men)),
    };
  }
  const start = select.viewOf(state, select.startOf(game));
  return start ? { ...bare, ...inGame(state, game, start) } : bare;
}
