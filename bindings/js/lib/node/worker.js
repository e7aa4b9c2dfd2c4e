// An engine's thread in Node.

import { readFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";

import { initSync } from "../../dist/merels.js";
import { Host } from "../host.js";
import { openFile } from "./file.js";

initSync({ module: workerData });

const host = new Host({
  post: (reply) => parentPort?.postMessage(reply),
  watch: (/** @type {Int32Array} */ token) => () => Atomics.load(token, 0) !== 0,
  load: (address) => readFileSync(address),
  openFile,
});

parentPort?.on("message", (request) => host.answer(request));
