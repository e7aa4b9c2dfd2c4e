// An engine's thread in Node.

import { parentPort, workerData } from "node:worker_threads";

import { initSync } from "../../dist/merels.js";
import { Host } from "../host.js";
import { readEmbedded } from "./embedded.js";
import { openFile } from "./file.js";

initSync({ module: workerData });

const host = new Host({
  post: (reply) => parentPort?.postMessage(reply),
  watch: (/** @type {Int32Array} */ token) => () => Atomics.load(token, 0) !== 0,
  load: readEmbedded,
  openFile,
});

parentPort?.on("message", (request) => host.answer(request));
