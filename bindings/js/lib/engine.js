// The engine as its caller sees it: a queue of requests to a worker. merels.d.ts describes each member.

import { Board, setupOf } from "./board.js";
import { expectObject, toJson } from "./json.js";

/** @import * as api from "merels" */
/** @import { Method, Reply, StartThread, StopFlag } from "./messages.js" */

/**
 * A request that the worker has yet to answer.
 * @typedef {object} Job
 * @property {Method} method
 * @property {string} json
 * @property {(event: any) => void} [onEvent]
 * @property {(answer: any) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {StopFlag} [flag] Once the worker has it.
 * @property {boolean} [isStopped]
 */

/** @implements {api.Engine} */
export class EngineClient {
  #thread;
  /**
   * The worker has the first.
   * @type {Job[]}
   */
  #jobs = [];
  /**
   * Why the thread is gone.
   * @type {Error | undefined}
   */
  #failure;

  /**
   * @param {StartThread} startThread
   * @param {api.EngineOptions} options
   */
  constructor(startThread, options = {}) {
    const json = toJson(expectObject(options, "the options of an engine"));
    const fail = (/** @type {any} */ error) => this.#end(error);
    this.#thread = startThread((reply) => this.#receive(reply), fail);
    this.#enqueue({ method: "configure", json, resolve() {}, reject: fail });
  }

  /** @type {api.Engine["configure"]} */
  async configure(options) {
    await this.#ask("configure", expectObject(options, "the options of an engine"));
  }

  async newGame() {
    await this.#ask("newGame", {});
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
    return (await this.#review("annotate", game, options)).answer;
  }

  stop() {
    for (const job of this.#jobs) {
      job.isStopped = true;
      job.flag?.raise();
    }
  }

  close() {
    this.#end(new Error("the engine is closed"));
  }

  /**
   * @param {Method} method
   * @param {api.Board} board
   * @param {api.SearchOptions} options
   * @returns {Promise<api.SearchResult>}
   */
  async #search(method, board, options = {}) {
    if (!(board instanceof Board)) throw new TypeError(`${method} needs a Board`);
    const { signal, onLine, multipv, ...limits } = expectObject(options, "the options of a search");
    return this.#ask(method, { game: setupOf(board), limits, multipv }, signal, onLine);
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
    const answer = await this.#ask(method, { record, limits }, signal, (move) => {
      moves.push(move);
      onMove?.(move);
    });
    return { moves, answer };
  }

  /**
   * @param {Method} method
   * @param {object} request
   * @param {AbortSignal} [signal]
   * @param {Job["onEvent"]} [onEvent]
   */
  async #ask(method, request, signal, onEvent) {
    if (this.#failure) throw this.#failure;
    signal?.throwIfAborted();
    let abandon = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const job = { method, json: toJson(request), onEvent, resolve, reject };
        abandon = () => this.#abandon(job, signal?.reason);
        signal?.addEventListener("abort", abandon);
        this.#enqueue(job);
      });
    } finally {
      signal?.removeEventListener("abort", abandon);
    }
  }

  /** @param {Job} job */
  #enqueue(job) {
    if (this.#jobs.push(job) === 1) this.#startNext();
  }

  #startNext() {
    const job = this.#jobs.at(0);
    this.#thread.setBusy?.(job !== undefined);
    if (!job) return;
    job.flag = job.isStopped ? undefined : this.#thread.newStopFlag();
    this.#thread.post({ method: job.method, json: job.json, stopToken: job.flag?.token ?? null });
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #abandon(job, reason) {
    // The one that the worker has stays until it is answered.
    this.#jobs = this.#jobs.filter((other, place) => other !== job || place === 0);
    job.flag?.raise();
    job.onEvent = undefined;
    job.reject(reason);
  }

  /** @param {Reply} reply */
  #receive({ kind, text }) {
    const job = this.#jobs.at(0);
    if (!job) return;
    if (kind === "warning") return console.warn(`merels: ${text}`);
    if (kind === "event") return this.#notify(job, JSON.parse(text));
    this.#jobs.shift();
    job.flag?.raise();
    if (kind === "answer") job.resolve(text && JSON.parse(text));
    else job.reject(new Error(text));
    this.#startNext();
  }

  /**
   * @param {Job} job
   * @param {unknown} event
   */
  #notify(job, event) {
    try {
      job.onEvent?.(event);
    } catch (error) {
      this.#abandon(job, error);
    }
  }

  /** @param {Error} failure */
  #end(failure) {
    if (this.#failure) return;
    this.#failure = failure;
    // Chromium lets a terminated worker run on for seconds.
    this.stop();
    this.#thread.terminate();
    for (const job of this.#jobs.splice(0)) job.reject(failure);
  }
}
