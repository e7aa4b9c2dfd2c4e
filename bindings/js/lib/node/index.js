// The package in Node.

import { Worker } from "node:worker_threads";

import { initSync } from "../../dist/merels.js";
import { EngineClient } from "../engine.js";
import { compile } from "./embedded.js";

export { Board } from "../board.js";
export { readRecords, writeRecord } from "../records.js";

const module = compile();
initSync({ module });

/** @type {import("../messages.js").StartThread} */
function startThread(onReply, onCrash) {
  // A worker refuses some of the flags that it would inherit, such as --input-type.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { workerData: module, execArgv: [] });
  worker.on("message", onReply).on("error", onCrash);
  return {
    post: (request) => worker.postMessage(request),
    newStopFlag() {
      const token = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
      return { token, raise: () => Atomics.store(token, 0, 1) };
    },
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
}

export class Engine extends EngineClient {
  /** @param {import("merels").EngineOptions} [options] */
  constructor(options) {
    super(startThread, options);
  }
}
