// The worker's side: answers requests with the core's engine, and gives it what it asks for.

import * as core from "../dist/merels.js";
import { ASSETS } from "../dist/assets.js";

/** @import { Reply, Request } from "./messages.js" */

/**
 * What differs between Node and a browser. The search blocks the thread, so none of it may be asynchronous.
 * @template Token
 * @typedef {object} Platform
 * @property {(reply: Reply) => void} post
 * @property {(token: Token) => () => boolean} watch Gives a function that tells whether a stop has come.
 * @property {(address: URL) => Uint8Array} load
 */

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * A network or a table that is not built in.
 * @param {string} name
 * @param {(address: URL) => Uint8Array} load
 */
export function loadAsset(name, load) {
  try {
    const bytes = load(ASSETS[name].address);
    // Many hosts answer for a missing file with their front page.
    if (bytes.length !== ASSETS[name].size) throw new Error("another file came in its place");
    return bytes;
  } catch (cause) {
    throw new Error(`${name} cannot be loaded: ${messageOf(cause)}`, { cause });
  }
}

/**
 * The core calls `isStopped`, `asset`, `emit` and `warn`.
 * @template Token
 */
export class Host {
  #platform;
  #engine = new core.Engine(this);
  #hasStopCome = () => false;
  /** @type {unknown} */
  #failure;

  /** @param {Platform<Token>} platform */
  constructor(platform) {
    this.#platform = platform;
  }

  /** @param {Request<Token>} request */
  answer({ method, args, stopToken }) {
    this.#hasStopCome = stopToken === null ? () => true : this.#platform.watch(stopToken);
    this.#failure = undefined;
    try {
      const text = Reflect.apply(this.#engine[method], this.#engine, args);
      if (this.#failure) throw this.#failure;
      this.#platform.post({ kind: "answer", text });
    } catch (error) {
      // After a trap the core's memory is not to be trusted.
      if (error instanceof WebAssembly.RuntimeError) throw error;
      this.#platform.post({ kind: this.#failure ? "failure" : "refusal", text: messageOf(error) });
    }
  }

  isStopped() {
    return this.#failure !== undefined || (this.#guard(this.#hasStopCome) ?? true);
  }

  /** @param {string} name */
  asset(name) {
    return this.#failure ? undefined : this.#guard(() => loadAsset(name, this.#platform.load));
  }

  /** @param {string} text */
  emit(text) {
    if (!this.#failure) this.#platform.post({ kind: "event", text });
  }

  /** @param {string} text */
  warn(text) {
    this.#platform.post({ kind: "warning", text });
  }

  /**
   * An exception must not pass through the core, so it ends the request by way of a stop.
   * @template T
   * @param {() => T} action
   */
  #guard(action) {
    try {
      return action();
    } catch (error) {
      this.#failure = error;
      return undefined;
    }
  }
}
