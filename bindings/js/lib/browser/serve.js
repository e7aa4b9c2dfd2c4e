// What an engine's Web Worker does, in the package and on the static board.

import { initSync } from "../../dist/merels.js";
import { Host } from "../host.js";
import { openFile } from "./file.js";

/** The milliseconds of search between two looks at the stop flag, each of which takes about one. */
const STOP_INTERVAL = 50;

/** It is never revoked, so it fails only where the page's policy forbids all of its kind. */
const LASTING_BLOB = URL.createObjectURL(new Blob());

/** @param {URL | string} address */
export function download(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`status ${request.status} from ${address}`);
  return new Uint8Array(request.response);
}

/** @param {string} address */
function exists(address) {
  try {
    download(address);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} token */
function watch(token) {
  let nextLook = performance.now() + STOP_INTERVAL;
  let isRevoked = false;
  return () => {
    if (isRevoked || performance.now() < nextLook) return isRevoked;
    isRevoked = !exists(token);
    nextLook = performance.now() + STOP_INTERVAL;
    if (isRevoked && !exists(LASTING_BLOB)) {
      throw new Error("the engine needs 'blob:' in the connect-src of the Content-Security-Policy");
    }
    return isRevoked;
  };
}

/**
 * Says that the worker has started. Its first message is the compiled WebAssembly, and the rest are requests.
 * @param {(name: string, sent: Record<string, string>) => Uint8Array | undefined} load Gets the assets that
 *   requests have brought.
 */
export function answerRequests(load) {
  /** @type {Record<string, string>} */
  const sent = {};
  self.onmessage = ({ data: module }) => {
    initSync({ module });
    const post = self.postMessage.bind(self);
    const host = new Host({ post, watch, load: (name) => load(name, sent), openFile });
    self.onmessage = ({ data: request }) => {
      Object.assign(sent, request.assets);
      host.answer(request);
    };
  };
  self.postMessage("started");
}
