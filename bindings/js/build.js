// Makes dist/: the WebAssembly, its glue, the assets that are not built into it, and the browser's worker.
//
// Bundlers agree on nothing but imports, so each of these is a module, with any bytes in it as text.

import { execFileSync, execSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { textOf } from "./lib/embedding.js";

const TARGET = "wasm32-unknown-unknown";
const ASSETS = "../../assets";
/** The files that the core has without its feature `all-assets`, and those that only the board needs. */
const NOT_NEEDED = /^(nine|three|achi|nineholes|puzzles)\b/;
/** Each imports only from those before it, and no two have a name in common. */
const WORKER = [
  "dist/merels.js",
  "lib/embedding.js",
  "lib/files.js",
  "lib/host.js",
  "lib/browser/file.js",
  "lib/browser/serve.js",
  "lib/browser/worker.js",
];

/** @param {string[]} words */
function cargo(...words) {
  return execFileSync("cargo", words, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
}

/** @type {(name: string, text: string) => void} */
const writeModule = (name, text) =>
  writeFileSync(`dist/${name}.js`, `/** @type {string} */\nexport default ${JSON.stringify(text)};\n`);

/** @type {(name: string, file: string) => void} */
const embed = (name, file) => writeModule(name, textOf(readFileSync(file)));

/** @param {string} folder Cargo's. */
function compile(folder) {
  cargo("build", "--locked", "--profile=wasm", "--target", TARGET);
  const wasm = path.join(folder, TARGET, "wasm/merels_js.wasm");
  cargo("run", "--locked", "--config=profile.dev.opt-level=0", "-p", "bindgen", wasm, "dist");
  embed("merels.wasm", "dist/merels_bg.wasm");
}

function embedAssets() {
  const names = readdirSync(ASSETS).filter(
    (name) => /\.(network|zst|book)$/.test(name) && !NOT_NEEDED.test(name),
  );
  for (const name of names) embed(name, path.join(ASSETS, name));
  const rows = names.map((name) => `  "${name}": () => import("./${name}.js"),\n`);
  const type = "/** @type {Record<string, () => Promise<{default: string}>>} */";
  writeFileSync("dist/assets.js", `${type}\nexport const ASSETS = {\n${rows.join("")}};\n`);
}

/** As one file, and as its text. */
function joinWorker() {
  const text = WORKER.map((file) => readFileSync(file, "utf8").replace(/^import .*;\r?\n/gm, "")).join("\n");
  writeFileSync("dist/merels-worker.js", text);
  writeModule("worker-text", text);
}

/**
 * npm can take a version from nowhere but package.json.
 * @param {string} version
 */
function setVersion(version) {
  if (JSON.parse(readFileSync("package.json", "utf8")).version === version) return;
  execSync(`npm version ${version} --no-git-tag-version`);
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const workspace = JSON.parse(cargo("metadata", "--format-version=1", "--no-deps"));
setVersion(workspace.packages.find((/** @type {{name: string}} */ { name }) => name === "merels").version);
rmSync("dist", { recursive: true, force: true });
compile(workspace.target_directory);
embedAssets();
joinWorker();
