// The engine as its caller sees it. merels.d.ts describes each member.

import { Board, gameOf } from "./board.js";
import { recordOf, reviewedMoveOf } from "./data.js";
import { expectObject, toJson } from "./json.js";
import { RequestQueue } from "./queue.js";

/** @import * as api from "merels" */
/** @import { Argument, Method, StartThread } from "./messages.js" */

/**
 * A pack is no JSON, so it goes by itself.
 * @type {(options: api.EngineOptions) => [Method, Argument[]][]}
 */
function requestsFor(options) {
  const { tables, ...others } = expectObject(options, "the options of an engine");
  /** @type {[Method, Argument[]]} */
  const configure = ["configure", [toJson(others)]];
  if (tables === undefined) return [configure];
  const pack = tables instanceof ArrayBuffer ? new Uint8Array(tables) : (tables ?? "");
  if (typeof pack !== "string" && !(pack instanceof Blob || pack instanceof Uint8Array)) {
    throw new TypeError("tables takes a pack: a path, a Blob or bytes");
  }
  return [configure, ["useTables", [pack]]];
}

/** About what a worker takes with the default hash. */
const WORKER_BYTES = 32 << 20;

const dropped = new FinalizationRegistry((/** @type {RequestQueue} */ queue) => queue.endWhenIdle());

/** @implements {api.Engine} */
export class EngineClient {
  #queue;
  /**
   * The collector cannot see a worker's memory, and would find no cause to run. These bytes stand for
   * it; nothing touches them, so they take no real memory.
   */
  #ballast = [new ArrayBuffer(WORKER_BYTES)];

  /**
   * @param {StartThread} startThread
   * @param {api.EngineOptions} options
   */
  constructor(startThread, options = {}) {
    const requests = requestsFor(options);
    this.#queue = new RequestQueue(startThread);
    dropped.register(this, this.#queue);
    for (const [method, args] of requests) this.#queue.require(method, args);
  }

  /** @type {api.Engine["configure"]} */
  async configure(options) {
    await Promise.all(requestsFor(options).map(([method, args]) => this.#ask(method, args)));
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
    this.#ballast.pop();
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
   * @param {Argument[]} args
   * @param {AbortSignal} [signal]
   * @param {(event: any) => void} [onEvent]
   */
  async #ask(method, args, signal, onEvent) {
    const text = await this.#queue.ask(method, args, signal, (event) => onEvent?.(JSON.parse(event)));
    return text && JSON.parse(text);
  }
}
