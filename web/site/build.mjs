// Makes the board's page a static folder, from the page's own files and the npm package's WebAssembly.
// Its arguments are the folder and any packs to offer, from where npm was run.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { split } from "./split.mjs";

const SITE = fileURLToPath(new URL(".", import.meta.url));
const PAGE = path.join(SITE, "../page");
const PACKAGE = path.join(SITE, "../../bindings/js");
const ASSETS = path.join(SITE, "../../assets");
const WORKER = [
  "lib/browser/serve.js",
  "lib/browser/file.js",
  "lib/files.js",
  "lib/host.js",
  "dist/merels.js",
];
const CLIENT = ["lib/browser/thread.js", "lib/queue.js"];
const PACK_INDEX = "packs/index.json";
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; base-uri 'none'";

/** @type {(folder: string, file: string) => Buffer} */
const read = (folder, file) => readFileSync(path.join(folder, file));

/** @returns {[string, Buffer][]} */
const pageFiles = () =>
  readdirSync(PAGE, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(path.join(PAGE, name)).isFile() && !/(\.d\.ts|types\.js)$/.test(name))
    .map((name) => [name.replaceAll(path.sep, "/"), read(PAGE, name)]);

/** A script of this folder, with its imports as they lie on the site. */
const script = (/** @type {string} */ name) =>
  String(read(SITE, name)).replaceAll("../page/", "./").replaceAll("../../bindings/js/lib/", "./engine/lib/");

/** @returns {[string, Buffer | string][]} */
function engineFiles() {
  const embedded = readdirSync(path.join(PACKAGE, "dist"));
  const isNeeded = (/** @type {string} */ name) =>
    name.startsWith("puzzles") || embedded.includes(`${name}.js`);
  const assets = readdirSync(ASSETS).filter(isNeeded);
  const sizes = Object.fromEntries(assets.map((name) => [name, statSync(path.join(ASSETS, name)).size]));
  /** @type {(folder: string) => (name: string) => [string, Buffer]} */
  const from = (folder) => (name) => [`engine/${name}`, read(folder, name)];
  return [
    ...[...WORKER, ...CLIENT].map(from(PACKAGE)),
    ...assets.map(from(ASSETS)),
    ["worker.js", script("worker.js").replace("SIZES = {}", `SIZES = ${JSON.stringify(sizes)}`)],
    ["transport.js", script("transport.js")],
  ];
}

/**
 * Names all that the first game needs, so that the browser asks for it at once.
 * @param {string[]} names
 */
function headOf(names) {
  const scripts = names.filter(
    (name) => name.endsWith(".js") && !["worker.js", ...WORKER].includes(name.replace("engine/", "")),
  );
  const links = [
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    '<link rel="manifest" href="manifest.json" />',
    '<link rel="apple-touch-icon" href="icon.png" />',
    '<link rel="preload" href="engine/merels.bin" as="fetch" crossorigin />',
    ...scripts.map((name) => `<link rel="modulepreload" href="${name}" />`),
  ];
  return links.map((link) => `\n    ${link}`).join("");
}

/** @param {Map<string, Buffer | string>} files */
function serviceWorker(files) {
  const hash = createHash("sha256");
  for (const [name, contents] of files) hash.update(name).update(contents);
  const build = {
    version: hash.digest("hex"),
    files: [...files.keys()].map((name) => name.replace("index.html", "./")),
  };
  return String(read(SITE, "offline.js")).replace('{ version: "", files: [] }', JSON.stringify(build));
}

/** @param {string} packIndex */
function siteFiles(packIndex) {
  /** @type {Map<string, Buffer | string>} */
  const files = new Map([...pageFiles(), ...engineFiles()]);
  files.set("packs.js", read(SITE, "packs.js")).set(PACK_INDEX, packIndex);
  files.set(
    "index.html",
    String(files.get("index.html")).replace("</title>", `</title>${headOf([...files.keys()])}`),
  );
  files.set("engine/merels.bin", gzipSync(read(PACKAGE, "dist/merels_bg.wasm"), { level: 9 }));
  for (const name of ["manifest.json", "icon.png"]) files.set(name, read(SITE, name));
  return files.set("offline.js", serviceWorker(files));
}

/** @type {(message: string) => never} */
function refuse(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

/** @param {string[]} files */
function splitAll(files) {
  const names = files.map((file) => path.basename(file));
  if (new Set(names).size < names.length) refuse("two of the packs have the same name");
  try {
    return files.map(split);
  } catch (error) {
    return refuse(/** @type {Error} */ (error).message);
  }
}

const [folder, ...packFiles] = process.argv
  .slice(2)
  .map((name) => path.resolve(process.env.INIT_CWD ?? ".", name));
if (!folder) refuse("name a folder: npm run site -- FOLDER [PACK...]");
const isOurs = existsSync(path.join(folder, "engine/merels.bin"));
if (!isOurs && existsSync(folder) && !(statSync(folder).isDirectory() && readdirSync(folder).length === 0)) {
  refuse(`${folder} holds something else; name an empty folder, or one that has an earlier build`);
}
const packs = splitAll(packFiles);
// With no pack named, those of an earlier build stay.
const keepsPacks = packs.length === 0 && existsSync(path.join(folder, PACK_INDEX));
const packIndex = keepsPacks
  ? String(read(folder, PACK_INDEX))
  : JSON.stringify(packs.map(({ manifest }) => manifest));
const earlierParts =
  existsSync(path.join(folder, "packs")) && !keepsPacks ? readdirSync(path.join(folder, "packs")) : [];
for (const name of earlierParts.filter((one) => one.endsWith(".part")))
  rmSync(path.join(folder, "packs", name));
const parts = packs
  .flatMap((pack) => pack.parts)
  .map(([name, bytes]) => /** @type {const} */ ([`packs/${name}`, bytes]));
for (const [name, contents] of [...parts, ...siteFiles(packIndex)]) {
  mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  writeFileSync(path.join(folder, name), contents);
}
console.log(`The board is in ${folder}. Put that folder on any static host.`);
