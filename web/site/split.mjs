// Cuts packs into the parts that the static page downloads.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";

import { Engine, initSync } from "../../bindings/js/dist/merels.js";
import { fileInMemory } from "../../bindings/js/lib/files.js";

/** Far below what free hosts allow a file, and little to fetch again when a download breaks off. */
const MOST_PART_BYTES = 8_000_000;
const FEWEST_PARTS = 4;

/** @type {(bytes: Uint8Array, encoding: "hex" | "base64") => string} */
const sha256 = (bytes, encoding) => createHash("sha256").update(bytes).digest(encoding);

/**
 * The core says what a pack is for, and refuses any other file.
 * @type {(file: string, bytes: Uint8Array) => object}
 */
function describe(file, bytes) {
  initSync({ module: readFileSync(new URL("../../bindings/js/dist/merels_bg.wasm", import.meta.url)) });
  return JSON.parse(new Engine({ open: () => fileInMemory(bytes) }).describePack(file));
}

/**
 * @param {string} file
 * @returns {{manifest: {name: string}, parts: [string, Buffer][]}}
 */
export function split(file) {
  const bytes = readFileSync(file);
  const info = describe(file, bytes);
  // No browser or host mixes the parts of two packs, as their names differ.
  const id = sha256(bytes, "hex").slice(0, 16);
  const size = Math.min(MOST_PART_BYTES, Math.ceil(bytes.length / FEWEST_PARTS));
  /** @type {[string, Buffer][]} */
  const parts = Array.from({ length: Math.ceil(bytes.length / size) }, (_, number) => [
    `${id}-${number}.part`,
    bytes.subarray(number * size, (number + 1) * size),
  ]);
  const listed = parts.map(([name, part]) => ({
    file: name,
    size: part.length,
    sha256: sha256(part, "base64"),
  }));
  const manifest = { ...info, name: path.basename(file), parts: listed };
  return { manifest, parts };
}
