// Makes dist/: the WebAssembly, its glue, and the networks and tables that are not built into it.

import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const ASSETS = "../../assets";
/** The files that the core has without its feature `all-assets`. */
const BUILT_IN = /^(nine|three|achi|nineholes)\b/;

/** @param {string[]} words */
function cargo(...words) {
  return execFileSync("cargo", words, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
}

function compile() {
  cargo("build", "--locked", "--release", "--target", TARGET);
  const folder = JSON.parse(cargo("metadata", "--format-version=1", "--no-deps")).target_directory;
  cargo("run", "--locked", "-p", "bindgen", path.join(folder, TARGET, "release/merels_js.wasm"), "dist");
}

/**
 * Copies an asset, and gives its row of the list. The address is spelt out for bundlers to find.
 * @param {string} name
 */
function copyAsset(name) {
  const copy = path.join("dist", name);
  copyFileSync(path.join(ASSETS, name), copy);
  return `  "${name}": { address: new URL("./${name}", import.meta.url), size: ${statSync(copy).size} },\n`;
}

function copyAssets() {
  const names = readdirSync(ASSETS).filter(
    (name) => /\.(network|zst|book)$/.test(name) && !BUILT_IN.test(name),
  );
  const type = "/** @type {Record<string, {address: URL, size: number}>} */";
  writeFileSync("dist/assets.js", `${type}\nexport const ASSETS = {\n${names.map(copyAsset).join("")}};\n`);
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
compile();
copyAssets();
