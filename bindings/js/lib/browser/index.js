// The package in a browser. It has no top-level await, which bundlers refuse and WebKit gets wrong (its bug 242740).

import { initSync } from "../../dist/merels.js";
import WASM from "../../dist/merels.wasm.js";
import { bytesOf } from "../embedding.js";
import { EngineClient } from "../engine.js";
import { withAssets } from "./assets.js";
import { started, threadOf } from "./thread.js";

export { Board } from "../board.js";
export { readRecords, writeRecord } from "../records.js";

const module = new WebAssembly.Module(bytesOf(WASM));
initSync({ module });

/** What a Content-Security-Policy allows. */
const fromFile = async () =>
  started(new Worker(new URL("../../dist/merels-worker.js", import.meta.url), { type: "module" }));

/** For bundlers that leave that file behind, as esbuild does. */
async function fromText() {
  const { default: text } = await import("../../dist/worker-text.js");
  const address = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  return started(new Worker(address, { type: "module" })).finally(() => URL.revokeObjectURL(address));
}

const startThread = withAssets(threadOf(() => fromFile().catch(fromText), module));

export class Engine extends EngineClient {
  /** @param {import("merels").EngineOptions} [options] */
  constructor(options) {
    super(startThread, options);
  }
}
