// The package in a browser.

import init from "../../dist/merels.js";
import { EngineClient } from "../engine.js";

export { Board } from "../board.js";
export { readRecords, writeRecord } from "../records.js";

const response = await fetch(new URL("../../dist/merels_bg.wasm", import.meta.url));
if (!response.ok) throw new Error(`${response.url} cannot be loaded: status ${response.status}`);
// Compiling from the stream would need the server to know WebAssembly's media type.
const module = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: module });

/** @type {import("../messages.js").StartThread} */
function startThread(onReply, onCrash) {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = ({ message }) => onCrash(new Error(message ?? "the engine's worker cannot be loaded"));
  worker.postMessage(module);
  return {
    post: (request) => worker.postMessage(request),
    // Shared memory needs special headers. That a blob's address is revoked, any worker can see.
    newStopFlag() {
      const token = URL.createObjectURL(new Blob());
      return { token, raise: () => URL.revokeObjectURL(token) };
    },
    terminate: () => worker.terminate(),
  };
}

export class Engine extends EngineClient {
  /** @param {import("merels").EngineOptions} [options] */
  constructor(options) {
    super(startThread, options);
  }
}
