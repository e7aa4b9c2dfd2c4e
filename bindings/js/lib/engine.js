// The engine as its caller sees it. merels.d.ts describes each member.

import { Board, gameOf } from "./board.js";
import { recordOf, reviewedMoveOf } from "./data.js";
import { expectObject, toJson } from "./json.js";
import { RequestQueue } from "./queue.js";

/** @import * as api from "merels" */
/** @import { Method, StartThread } from "./messages.js" */

/** @implements {api.Engine} */
export class EngineClient {
  #queue;

  /**
   * @param {StartThread} startThread
   * @param {api.EngineOptions} options
   */
  constructor(startThread, options = {}) {
    const json = toJson(expectObject(options, "the options of an engine"));
    this.#queue = new RequestQueue(startThread);
    this.#queue.require("configure", [json]);
  }

  /** @type {api.Engine["configure"]} */
  async configure(options) {
    await this.#ask("configure", [toJson(expectObject(options, "the options of an engine"))]);
  }

  async newGame() {
    await this.#ask("newGame", []);
  }

  /** @type {api.Engine["play"]} */
  play(board, options) {
    return this.#search("play", board, options);
  }

  /** @type {api.Engine["analyse"]} */
  analyse(board, options) {
    return this.#search("analyse", board, options);
  }

  /** @type {api.Engine["review"]} */
  async review(game, options) {
    return (await this.#review("review", game, options)).moves;
  }

  /** @type {api.Engine["annotate"]} */
  async annotate(game, options) {
    return recordOf((await this.#review("annotate", game, options)).answer);
  }

  stop() {
    this.#queue.stop();
  }

  close() {
    this.#queue.end(new Error("the engine is closed"));
  }

  /**
   * @param {Method} method
   * @param {api.Board} board
   * @param {api.SearchOptions} options
   * @returns {Promise<api.SearchResult>}
   */
  async #search(method, board, options = {}) {
    if (!(board instanceof Board)) throw new TypeError(`${method} needs a Board`);
    const { signal, onLine, ...limits } = expectObject(options, "the options of a search");
    return this.#ask(method, [gameOf(board), toJson(limits)], signal, onLine);
  }

  /**
   * @param {Method} method
   * @param {api.Board | api.RecordInput} game
   * @param {api.ReviewOptions} options
   */
  async #review(method, game, options = {}) {
    const { signal, onMove, ...limits } = expectObject(options, "the options of a review");
    const record = game instanceof Board ? game.toRecord() : expectObject(game, "a record");
    /** @type {api.ReviewedMove[]} */
    const moves = [];
    const answer = await this.#ask(method, [toJson(record), toJson(limits)], signal, (fields) => {
      const move = reviewedMoveOf(fields);
      moves.push(move);
      onMove?.(move);
    });
    return { moves, answer };
  }

  /**
   * @param {Method} method
   * @param {string[]} args
   * @param {AbortSignal} [signal]
   * @param {(event: any) => void} [onEvent]
   */
  async #ask(method, args, signal, onEvent) {
    const text = await this.#queue.ask(method, args, signal, (event) => onEvent?.(JSON.parse(event)));
    return text && JSON.parse(text);
  }
}
