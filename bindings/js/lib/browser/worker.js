// An engine's Web Worker. Its first message is the compiled WebAssembly, and the rest are requests.

import { initSync } from "../../dist/merels.js";
import { Host } from "../host.js";
import { openFile } from "./file.js";

/** The milliseconds of search between two looks at the stop flag, each of which takes about one. */
const STOP_INTERVAL = 50;

/** It is never revoked, so it fails only where the page's policy forbids all of its kind. */
const LASTING_BLOB = URL.createObjectURL(new Blob());

/** @param {URL | string} address */
function load(address) {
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
    load(address);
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

self.onmessage = ({ data: module }) => {
  initSync({ module });
  const host = new Host({ post: (reply) => self.postMessage(reply), watch, load, openFile });
  self.onmessage = ({ data: request }) => host.answer(request);
};
