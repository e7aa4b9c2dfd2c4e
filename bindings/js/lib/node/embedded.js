// The files that build.js has made modules of. A search cannot wait for an import, so they are read as text.

import { readFileSync } from "node:fs";

import { bytesOf } from "../embedding.js";

/** @param {string} name */
export function readEmbedded(name) {
  const source = readFileSync(new URL(`../../dist/${name}.js`, import.meta.url), "latin1");
  return bytesOf(JSON.parse(source.slice(source.indexOf('"'), source.lastIndexOf(";"))));
}

/** The WebAssembly, which all threads then share. */
export const compile = () => new WebAssembly.Module(readEmbedded("merels.wasm"));
