// The board. merels.d.ts describes each member.

import * as core from "../dist/merels.js";
import { expectObject, toJson } from "./json.js";

/** @import * as api from "merels" */

/** @param {string} text */
const words = (text) => (text ? text.split(" ") : []);

/**
 * All that makes a board's game, for another thread.
 * @type {(board: Board) => {rules: api.Rules, fen: string, moves: api.Move[]}}
 */
export let setupOf;

/** @implements {api.Board} */
export class Board {
  /** @type {core.Board | null} */
  #inner;

  static {
    setupOf = (board) => JSON.parse(board.#game.setup());
  }

  /** @param {api.BoardOptions} options */
  constructor(options = {}) {
    const { fen, moves, ...rules } = expectObject(options, "the options of a board");
    this.#inner = new core.Board(toJson({ rules, fen, moves }));
  }

  /** @param {api.RecordInput} record */
  static fromRecord(record) {
    const { rules, fen, moves } = JSON.parse(core.mainLine(toJson(expectObject(record, "a record"))));
    return new Board({ ...rules, fen, moves });
  }

  get #game() {
    if (!this.#inner) throw new Error("the board has been freed");
    return this.#inner;
  }

  /** @returns {api.Rules} */
  get rules() {
    return JSON.parse(this.#game.rules());
  }

  /** @returns {api.Layout} */
  get layout() {
    return JSON.parse(this.#game.layout());
  }

  get turn() {
    return /** @type {api.Color} */ (this.#game.turn());
  }

  /** @returns {Record<api.Color, api.Point[]>} */
  get men() {
    return JSON.parse(this.#game.men());
  }

  /** @returns {Record<api.Color, number>} */
  get hands() {
    return JSON.parse(this.#game.hands());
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
    return JSON.parse(this.#game.outcome());
  }

  /** @param {number} depth */
  perft(depth) {
    return this.#game.perft(String(depth));
  }

  copy() {
    const { rules, fen, moves } = setupOf(this);
    return new Board({ ...rules, fen, moves });
  }

  /** @param {api.DiagramOptions} options */
  svg(options = {}) {
    return this.#game.svg(toJson(expectObject(options, "the options of a diagram")));
  }

  /** @returns {api.GameRecord} */
  toRecord() {
    return JSON.parse(this.#game.record());
  }

  free() {
    this.#inner?.free();
    this.#inner = null;
  }
}
