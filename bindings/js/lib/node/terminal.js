// The thread of the program `merels` that speaks the protocol. It never returns to its event loop,
// so it takes its messages itself, when the count of those posted shows that there are any.

import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";

import { initSync, serve } from "../../dist/merels.js";
import { loadAsset, messageOf } from "../host.js";
import { readEmbedded } from "./embedded.js";
import { openFile } from "./file.js";

const port = /** @type {import("node:worker_threads").MessagePort} */ (parentPort);
/** @type {{module: WebAssembly.Module, posted: Int32Array}} */
const { module, posted } = workerData;
let taken = 0;

const hasInput = () => Atomics.load(posted, 0) !== taken;

/** @returns {string | undefined} */
function receive() {
  while (!hasInput()) Atomics.wait(posted, 0, taken);
  taken = (taken + 1) | 0;
  return receiveMessageOnPort(port)?.message;
}

/** @param {string} lines */
const emit = (lines) => port.postMessage(`${lines}\n`);

/** @param {string} name */
function asset(name) {
  try {
    return loadAsset(name, readEmbedded);
  } catch (error) {
    emit(`info string error: ${messageOf(error)}`);
    return undefined;
  }
}

initSync({ module });
serve({ hasInput, receive, emit, asset, open: openFile, isStopped: () => false });
