// The worker's side: answers requests with the core's engine, and gives it what it asks for.

import { Engine } from "../dist/merels.js";
import { fileInMemory } from "./files.js";

/** @import { OpenFile } from "./files.js" */
/** @import { Argument, Reply, Request } from "./messages.js" */

/**
 * What differs between Node and a browser. The search blocks the thread, so none of it may be asynchronous.
 * @template Token
 * @typedef {object} Platform
 * @property {(reply: Reply) => void} post
 * @property {(token: Token) => () => boolean} watch Gives a function that tells whether a stop has come.
 * @property {(name: string) => Uint8Array | undefined} load A network, a book or tables that are not built in.
 *   Without them the request is answered by a `lack`, and is to be made again once they have come.
 * @property {(pack: string | Blob) => OpenFile} openFile
 */

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(name: string, cause: unknown) => Error} */
export const notLoaded = (name, cause) =>
  new Error(`${name} cannot be loaded: ${messageOf(cause)}`, { cause });

/**
 * @param {string} name
 * @param {Platform<unknown>["load"]} load
 */
export function loadAsset(name, load) {
  try {
    return load(name);
  } catch (cause) {
    throw notLoaded(name, cause);
  }
}

/**
 * The core calls `isStopped`, `asset`, `lacksAssets`, `open`, `emit` and `warn`.
 * @template Token
 */
export class Host {
  #platform;
  #engine = new Engine(this);
  #hasStopCome = () => false;
  /** @type {unknown} */
  #failure;
  /** @type {Set<string>} */
  #lacking = new Set();
  /**
   * The packs that have come as data, by the names that the core knows them by.
   * @type {Map<string, Blob | Uint8Array>}
   */
  #packs = new Map();

  /** @param {Platform<Token>} platform */
  constructor(platform) {
    this.#platform = platform;
  }

  /** @param {Request<Token>} request */
  answer({ method, args, stopToken }) {
    this.#hasStopCome = stopToken === null ? () => true : this.#platform.watch(stopToken);
    this.#failure = undefined;
    this.#lacking.clear();
    try {
      const named = args.map((argument) => this.#name(argument));
      const text = Reflect.apply(this.#engine[method], this.#engine, named);
      if (this.#failure) throw this.#failure;
      this.#platform.post({ kind: "answer", text });
    } catch (error) {
      // After a trap the core's memory is not to be trusted.
      if (error instanceof WebAssembly.RuntimeError) throw error;
      if (this.lacksAssets()) this.#platform.post({ kind: "lack", text: [...this.#lacking].join(" ") });
      else this.#platform.post({ kind: this.#failure ? "failure" : "refusal", text: messageOf(error) });
    }
  }

  isStopped() {
    return this.#failure !== undefined || (this.#guard(this.#hasStopCome) ?? true);
  }

  /** @param {string} name */
  asset(name) {
    const bytes = this.#failure ? undefined : this.#guard(() => loadAsset(name, this.#platform.load));
    if (!bytes && !this.#failure) this.#lacking.add(name);
    return bytes;
  }

  lacksAssets() {
    return this.#lacking.size > 0;
  }

  /** @param {string} path */
  open(path) {
    const pack = this.#packs.get(path) ?? path;
    return pack instanceof Uint8Array ? fileInMemory(pack) : this.#platform.openFile(pack);
  }

  /** @param {string} text */
  emit(text) {
    if (!this.#failure) this.#platform.post({ kind: "event", text });
  }

  /** @param {string} text */
  warn(text) {
    this.#platform.post({ kind: "warning", text });
  }

  /** @type {(argument: Argument) => unknown} */
  #name(argument) {
    if (typeof argument === "string") return argument;
    if (Array.isArray(argument)) return argument.map((pack) => this.#name(pack));
    const name = "name" in argument ? String(argument.name) : "the pack";
    this.#packs.set(name, argument);
    return name;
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
