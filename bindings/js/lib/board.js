// The board. merels.d.ts describes each member.

import * as core from "../dist/merels.js";
import { outcomeOf, recordOf, rulesOf } from "./data.js";
import { expectObject, toJson } from "./json.js";

/** @import * as api from "merels" */

/** @param {string} text */
const words = (text) => (text ? text.split(" ") : []);

/**
 * A board's game as JSON, for another thread.
 * @type {(board: Board) => string}
 */
export let gameOf;

/** @param {string} game */
function boardOf(game) {
  const { rules, start, moves } = JSON.parse(game);
  return new Board({ ...rules, fen: start, moves });
}

/** @implements {api.Board} */
export class Board {
  /** @type {core.Board | null} */
  #inner;

  static {
    gameOf = (board) => board.#game.game();
  }

  /** @param {api.BoardOptions} options */
  constructor(options = {}) {
    const { fen, moves, ...rules } = expectObject(options, "the options of a board");
    this.#inner = new core.Board(toJson({ rules, fen, moves }));
  }

  /** @param {api.RecordInput} record */
  static fromRecord(record) {
    return boardOf(core.mainLine(toJson(expectObject(record, "a record"))));
  }

  get #game() {
    if (!this.#inner) throw new Error("the board has been freed");
    return this.#inner;
  }

  /** @returns {api.Rules} */
  get rules() {
    return rulesOf(JSON.parse(this.#game.rules()));
  }

  /** @returns {api.Layout} */
  get layout() {
    const layout = JSON.parse(this.#game.layout());
    for (const points of [layout.points, ...layout.edges, ...layout.lines]) points.sort();
    return layout;
  }

  get turn() {
    return /** @type {api.Color} */ (this.#game.turn());
  }

  get men() {
    return { white: words(this.#game.men(0)).sort(), black: words(this.#game.men(1)).sort() };
  }

  get hands() {
    return { white: this.#game.hand(0), black: this.#game.hand(1) };
  }

  get marks() {
    return words(this.#game.marks()).sort();
  }

  get spent() {
    return { white: words(this.#game.spent(0)).sort(), black: words(this.#game.spent(1)).sort() };
  }

  get removalsOwed() {
    return { white: this.#game.removalsOwed(0), black: this.#game.removalsOwed(1) };
  }

  get moves() {
    return words(this.#game.moves());
  }

  get legalMoves() {
    return words(this.#game.legalMoves());
  }

  /** @param {api.Move} move */
  push(move) {
    if (typeof move !== "string") throw new TypeError(`a move must be a string, not ${toJson(move)}`);
    return this.#game.push(move);
  }

  pop() {
    return this.#game.pop();
  }

  fen() {
    return this.#game.fen();
  }

  /** @returns {api.Outcome | null} */
  outcome() {
    const outcome = JSON.parse(this.#game.outcome());
    return outcome && outcomeOf(outcome);
  }

  /** @param {number} depth */
  perft(depth) {
    return this.#game.perft(String(depth));
  }

  copy() {
    return boardOf(gameOf(this));
  }

  /** @param {api.DiagramOptions} options */
  svg(options = {}) {
    return this.#game.svg(toJson(expectObject(options, "the options of a diagram")));
  }

  toRecord() {
    return recordOf(JSON.parse(this.#game.record()));
  }

  free() {
    this.#inner?.free();
    this.#inner = null;
  }
}
