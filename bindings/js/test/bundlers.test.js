// The installed package under each bundler, with no settings for it. `EVERYWHERE=1` adds WebKit to Chromium.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import webpack from "webpack";

import { host, launch } from "./chromium.js";
import { Board, Engine, FOLDER } from "./installed.js";
import { launchWebKit } from "./webkit.js";

/** What the manual asks for, and no more. */
const POLICY = {
  "Content-Security-Policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:",
};

/** It needs what is built in, small tables, and a network with a book. It runs in the pages too. */
async function play(api) {
  const [engine, found] = [new api.Engine(), []];
  for (const variant of ["nine", "six", "twelve"]) {
    const { move, nodes } = await engine.play(new api.Board({ variant, moves: ["d6", "f4"] }), { depth: 8 });
    found.push(`${move} ${nodes}`);
  }
  await engine.analyse(new api.Board(), { onLine: () => engine.stop() });
  engine.close();
  return found;
}

const EAGER = `import { Board, Engine } from "merels"; globalThis.result = (${play})({ Board, Engine });`;
/** Two parts of a page that ask for the package at the same time. */
const LAZY = `globalThis.result = Promise.all([import("./one.js"), import("./two.js")])
  .then(([one, two]) => (${play})({ ...one, ...two }));`;

/** WebKit may call a page loaded before its modules have run. */
async function result() {
  for (let tries = 0; tries < 600 && !globalThis.result; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return globalThis.result;
}

function project(name, main, script = '<script type="module" src="./main.js"></script>') {
  const root = path.join(FOLDER, name.replace(/\W+/g, "-"));
  const files = {
    "index.html": `<!doctype html><title>A page</title>${script}`,
    "main.js": main,
    "one.js": 'import { Board as Own } from "merels"; export class Board extends Own {}',
    "two.js": 'import { Engine as Own } from "merels"; export class Engine extends Own {}',
  };
  mkdirSync(root);
  for (const [file, text] of Object.entries(files)) writeFileSync(path.join(root, file), text);
  return root;
}

const vite = (name) => ({
  async [`${name}'s dev server`](t) {
    const root = project(t.name, EAGER);
    const settings = { root, cacheDir: path.join(root, "node_modules/.vite"), logLevel: "error" };
    const server = await (
      await import(name)
    ).createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
    t.after(() => server.close());
    return (await server.listen()).resolvedUrls.local[0];
  },
  async [`${name}'s build, under a policy`](t) {
    const root = project(t.name, LAZY);
    await (await import(name)).build({ root, logLevel: "error" });
    return host(path.join(root, "dist"), POLICY);
  },
});

/** Each gives the address of its page. */
const WAYS = {
  ...vite("vite6"),
  ...vite("vite7"),
  ...vite("vite8"),
  async "webpack, under a policy"(t) {
    const context = project(t.name, LAZY, '<script src="dist/main.js"></script>');
    const output = { path: path.join(context, "dist") };
    const stats = await promisify(webpack)({ context, mode: "production", entry: "./main.js", output });
    assert(!stats.hasErrors(), stats.toString());
    return host(context, POLICY);
  },
  async "esbuild, as one script"(t) {
    const absWorkingDir = project(t.name, EAGER, '<script src="out.js"></script>');
    await esbuild.build({ absWorkingDir, entryPoints: ["main.js"], bundle: true, outfile: "out.js" });
    return host(absWorkingDir);
  },
  async "esbuild, in parts"(t) {
    const absWorkingDir = project(t.name, LAZY, '<script type="module" src="out/main.js"></script>');
    const parts = { format: "esm", splitting: true, outdir: "out" };
    await esbuild.build({ absWorkingDir, entryPoints: ["main.js"], bundle: true, ...parts });
    return host(absWorkingDir);
  },
  async "no bundler, twice at once"(t) {
    const map =
      '<script type="importmap">{"imports": {"merels": "/node_modules/merels/lib/browser/index.js"}}</script>';
    const root = project(t.name, LAZY, `${map}<script type="module" src="main.js"></script>`);
    return `${await host(FOLDER)}/${path.basename(root)}/`;
  },
};

async function launchChromium() {
  const browser = await launch();
  const page = await browser.newPage();
  return {
    evaluate: (address, action) => page.goto(address, { timeout: 120_000 }).then(() => page.evaluate(action)),
    close: () => browser.close(),
  };
}

const browsers = { Chromium: await launchChromium() };
if (process.env.EVERYWHERE) browsers.WebKit = await launchWebKit();
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

const expected = await play({ Board, Engine });

for (const [way, serve] of Object.entries(WAYS)) {
  test(way, async (t) => {
    const address = await serve(t);
    for (const [name, browser] of Object.entries(browsers)) {
      await t.test(name, async () => {
        assert.deepEqual(await browser.evaluate(address, result), expected);
      });
    }
  });
}
