// The requests that wait for a worker, which answers one at a time.

/** @import { Argument, Method, Reply, StartThread, StopFlag } from "./messages.js" */

/**
 * A request that the worker has yet to answer.
 * @typedef {object} Job
 * @property {Method} method
 * @property {Argument[]} args
 * @property {(event: string) => void} [onEvent]
 * @property {(answer: string | void) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {StopFlag} [flag] Once the worker has it.
 * @property {boolean} [isStopped]
 */

/** The core has found the request wrong. Any other error is the worker's, or a file's that it needs. */
export class Refused extends Error {}

export class RequestQueue {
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
  #endsWhenIdle = false;

  /** @param {StartThread} startThread */
  constructor(startThread) {
    this.#thread = startThread(
      (reply) => this.#receive(reply),
      (error) => this.end(error),
    );
  }

  /**
   * @param {Method} method
   * @param {Argument[]} args
   * @param {AbortSignal} [signal]
   * @param {Job["onEvent"]} [onEvent]
   * @returns {Promise<string | void>}
   */
  async ask(method, args, signal, onEvent) {
    if (this.#failure) throw this.#failure;
    signal?.throwIfAborted();
    let abandon = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const job = { method, args, onEvent, resolve, reject };
        abandon = () => this.#abandon(job, signal?.reason);
        signal?.addEventListener("abort", abandon);
        this.#enqueue(job);
      });
    } finally {
      signal?.removeEventListener("abort", abandon);
    }
  }

  /**
   * A request without which the later ones make no sense, and whose error becomes theirs.
   * @param {Method} method
   * @param {Argument[]} args
   */
  require(method, args) {
    this.#enqueue({ method, args, resolve() {}, reject: (/** @type {any} */ error) => this.end(error) });
  }

  /** Makes every request answer as soon as it can. */
  stop() {
    for (const job of this.#jobs) {
      job.isStopped = true;
      job.flag?.raise();
    }
  }

  /** @param {Error} failure */
  end(failure) {
    if (this.#failure) return;
    this.#failure = failure;
    // Chromium lets a terminated worker run on for seconds.
    this.stop();
    this.#thread.terminate();
    for (const job of this.#jobs.splice(0)) job.reject(failure);
  }

  /** For a queue that nobody can reach any more. The requests that it has are still answered. */
  endWhenIdle() {
    this.#endsWhenIdle = true;
    if (this.#jobs.length === 0) this.end(new Error("the engine was dropped"));
  }

  /** @param {Job} job */
  #enqueue(job) {
    if (this.#jobs.push(job) === 1) this.#startNext();
  }

  #startNext() {
    const job = this.#jobs.at(0);
    this.#thread.setBusy?.(job !== undefined);
    if (!job && this.#endsWhenIdle) this.endWhenIdle();
    if (!job) return;
    job.flag = job.isStopped ? undefined : this.#thread.newStopFlag();
    this.#thread.post({ method: job.method, args: job.args, stopToken: job.flag?.token ?? null });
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
    if (kind === "event") return this.#notify(job, text);
    this.#jobs.shift();
    job.flag?.raise();
    if (kind === "answer") job.resolve(text);
    else job.reject(kind === "refusal" ? new Refused(text) : new Error(text));
    this.#startNext();
  }

  /**
   * @param {Job} job
   * @param {string} event
   */
  #notify(job, event) {
    try {
      job.onEvent?.(event);
    } catch (error) {
      this.#abandon(job, error);
    }
  }
}
