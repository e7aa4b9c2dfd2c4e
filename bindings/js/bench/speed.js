// The nodes a second of WebAssembly beside the native program's, turn about, and the size of the
// download. It fails if either misses its target.
//
//     cargo build --release && cd bindings/js && npm ci && npm run build && npm run bench

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import * as merels from "../lib/node/index.js";
import { host, launch } from "../test/chromium.js";

/** @typedef {{nodes: number, nps: number}} Speed */

const LEAST_SHARE_IN_NODE = 0.35;
const MOST_BYTES = 2_000_000;

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const BINARY = process.env.MERELS ?? path.join(PACKAGE, "../../target/release/merels");

const { values: flags } = parseArgs({
  options: { depth: { type: "string", default: "17" }, rounds: { type: "string", default: "5" } },
});

/** @returns {Speed & {fens: string[]}} */
function searchNatively() {
  const words = ["bench", "--variant", "nine", "--depth", flags.depth];
  const rows = execFileSync(BINARY, words, { encoding: "utf8" }).trim().split("\n");
  const [nodes, , nps] = String(rows.pop()).split(" ").map(Number);
  return { nodes, nps, fens: rows.map((row) => row.split(/ {2,}/)[1]) };
}

/**
 * The searches of `merels bench`. It runs in the page too, so it uses nothing from outside.
 * @param {{api: Pick<typeof merels, "Board" | "Engine">, fens: string[], depth: number}} job
 * @returns {Promise<Speed>}
 */
async function search({ api, fens, depth }) {
  const engine = new api.Engine({ ownBook: false });
  let [nodes, time] = [0, 0];
  for (const fen of fens) {
    await engine.newGame();
    const result = await engine.play(new api.Board({ fen }), { depth });
    nodes += result.nodes;
    time += result.time;
  }
  engine.close();
  return { nodes, nps: (1000 * nodes) / time };
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const browser = await launch();
const page = await browser.newPage();
/** @type {Set<string>} */
const loaded = new Set();
page.on("request", (request) => loaded.add(new URL(request.url()).pathname));
await page.goto(`${await host(PACKAGE)}/example/`);
const api = await page.evaluateHandle("import('merels')");

/** @type {Record<string, number[]>} */
const speeds = { native: [], Node: [], Chromium: [] };
for (let round = 0; round < Number(flags.rounds); round++) {
  const native = searchNatively();
  const job = { fens: native.fens, depth: Number(flags.depth) };
  const Node = await search({ ...job, api: merels });
  const Chromium = await page.evaluate(search, { ...job, api });
  for (const [name, { nodes, nps }] of Object.entries({ native, Node, Chromium })) {
    assert.equal(nodes, native.nodes, `${name} searches other nodes than ${BINARY}: build both again`);
    speeds[name].push(nps);
  }
}
console.log(
  `Node ${process.versions.node}, Chromium ${browser.version()}; medians of ${flags.rounds} rounds`,
);
await browser.close();

/** @param {string} name */
const share = (name) => median(speeds[name].map((nps, round) => nps / speeds.native[round]));
for (const [name, all] of Object.entries(speeds)) {
  const millions = (median(all) / 1e6).toFixed(2);
  console.log(`${name.padEnd(8)}  ${millions} million nodes a second, ${share(name).toFixed(2)} of native`);
}

const files = [...loaded].filter((file) => /^\/(lib|dist)\//.test(file));
const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(PACKAGE, file))).length, 0);
console.log(`The page loaded ${files.length} files of the package: ${bytes} bytes with gzip`);

assert(share("Node") >= LEAST_SHARE_IN_NODE, `Node must reach ${LEAST_SHARE_IN_NODE} of native`);
assert(bytes <= MOST_BYTES, `the download may have ${MOST_BYTES} bytes`);
