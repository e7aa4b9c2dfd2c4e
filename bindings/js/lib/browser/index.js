// The package in a browser.

import init from "../../dist/merels.js";
import { EngineClient } from "../engine.js";
import { workerOf } from "./thread.js";

export { Board } from "../board.js";
export { readRecords, writeRecord } from "../records.js";

const response = await fetch(new URL("../../dist/merels_bg.wasm", import.meta.url));
if (!response.ok) throw new Error(`${response.url} cannot be loaded: status ${response.status}`);
// Compiling from the stream would need the server to know WebAssembly's media type.
const module = await WebAssembly.compile(await response.arrayBuffer());
await init({ module_or_path: module });

export class Engine extends EngineClient {
  /** @param {import("merels").EngineOptions} [options] */
  constructor(options) {
    super(workerOf(module), options);
  }
}
