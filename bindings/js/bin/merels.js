#!/usr/bin/env node
// The engine on standard input and output. This thread carries the text, and a worker does the rest.

import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";

import { compile } from "../lib/node/embedded.js";

const USAGE = `Usage: merels [--help | --version]

An engine for nine men's morris that speaks UCI on standard input and output: type \`help\`.
The subcommands, such as \`analyse\` and \`serve\`, are in the native program only.`;

/**
 * The core takes the protocol as text, in pieces that may end anywhere.
 * @param {Uint8Array} bytes The first piece.
 */
function decoderFor([first, second]) {
  if (first === 0xff && second === 0xfe) return new TextDecoder("utf-16le");
  return new TextDecoder(first === 0xfe && second === 0xff ? "utf-16be" : "utf-8");
}

function serve() {
  const posted = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const script = new URL("../lib/node/terminal.js", import.meta.url);
  const worker = new Worker(script, { workerData: { module: compile(), posted } });
  worker.on("message", (text) => process.stdout.write(text)).on("exit", () => process.stdin.destroy());

  /** @param {string | undefined} text `undefined` at the end of the input. */
  function post(text) {
    worker.postMessage(text);
    Atomics.add(posted, 0, 1);
    Atomics.notify(posted, 0);
  }

  /** @type {TextDecoder | undefined} */
  let decoder;
  process.stdin.on("data", (/** @type {Buffer} */ bytes) => {
    decoder ??= decoderFor(bytes);
    post(decoder.decode(bytes, { stream: true }));
  });
  process.stdin.on("end", () => post(undefined));
  // Nobody is listening.
  process.stdout.on("error", () => process.exit());
}

const words = process.argv.slice(2).join(" ");
if (words === "") {
  serve();
} else if (words === "--version" || words === "-V") {
  console.log(`merels ${createRequire(import.meta.url)("../package.json").version}`);
} else if (words === "--help" || words === "-h") {
  console.log(USAGE);
} else {
  console.error(`error: unexpected '${words}'\n\n${USAGE}`);
  process.exitCode = 2;
}
