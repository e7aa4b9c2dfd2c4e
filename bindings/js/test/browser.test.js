// The installed package in Chromium, from a sub-path of a host that sends no special header.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { host, launch } from "./chromium.js";
import {
  FOLDER,
  PACKED_GAME,
  POSITIONS,
  nativeValues,
  perftCases,
  searchNatively,
  smallPack,
} from "./installed.js";

const browser = await launch();
after(() => browser.close());

/** The example page, with the package's exports as globals. */
async function open(t, headers) {
  const page = await browser.newPage();
  const [errors, requests] = [[], []];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error));
  page.on("request", (request) => requests.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(`${await host(FOLDER, headers)}/node_modules/merels/example/`);
  await page.evaluate(async () => void Object.assign(globalThis, await import("merels")));
  const assets = () =>
    requests.map((url) => url.split("/").at(-1)).filter((file) => /\.(network|zst|book)\.js$/.test(file));
  return { page, assets };
}

/* global Board, Engine, readRecords, writeRecord */

test("perft gives the known counts", async (t) => {
  const { page } = await open(t);
  const cases = perftCases();
  const count = (all) => all.map(({ setup, depth }) => new Board(setup).perft(depth));
  assert.deepEqual(
    await page.evaluate(count, cases),
    cases.map((one) => one.count),
  );
});

test("the engine searches as the native program does, and loads each file once it needs it", async (t) => {
  const { page, assets } = await open(t);
  const search = async (setups) => {
    const [engine, found] = [new Engine(), []];
    for (const setup of setups) {
      await engine.newGame();
      const { move, score, nodes } = await engine.play(new Board(setup), { depth: 10 });
      found.push({ move, score, nodes });
    }
    return found;
  };
  await page.evaluate(search, [{ variant: "nine" }, { variant: "three" }]);
  assert.deepEqual(assets(), []);
  const others = ["five", "nerenchi", "morabaraba"].map((variant) => ({ variant }));
  const found = await page.evaluate(search, [...POSITIONS, ...others]);
  assert.deepEqual(found.slice(0, POSITIONS.length), searchNatively(10));
  const shipped = readdirSync(path.join(FOLDER, "node_modules/merels/dist"));
  assert(shipped.includes("twelve.network.js"));
  // Two sets of rules may ask for the same tables.
  assert.deepEqual(
    [...new Set(assets())].sort(),
    shipped.filter((file) => !/^(merels|assets|worker)/.test(file)).sort(),
  );
});

test("a pack in a Blob gives the native program's values", async (t) => {
  const { page } = await open(t);
  const review = async ([game, base64]) => {
    const tables = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
    const moves = await new Engine({ tables }).review(new Board(game), { depth: 1 });
    return moves.map(({ playedValue }) => playedValue);
  };
  const values = await page.evaluate(review, [PACKED_GAME, readFileSync(smallPack(), "base64")]);
  assert.deepEqual(values, nativeValues());
});

test("a network that cannot be loaded fails the request, and is tried again", async (t) => {
  const { page } = await open(t);
  const play = () =>
    (globalThis.engine ??= new Engine()).play(new Board({ variant: "twelve" }), { depth: 5 });
  for (const [reply, message] of [
    [{ status: 404 }, /twelve.network cannot be loaded/],
    [{ contentType: "text/html", body: "<html>" }, /twelve.network cannot be loaded/],
  ]) {
    await page.context().route("**/*.network.js", (route) => route.fulfill(reply), { times: 1 });
    await assert.rejects(page.evaluate(play), message);
  }
  assert((await page.evaluate(play)).move);
});

test("a search streams its lines and stops without shared memory", async (t) => {
  const { page } = await open(t);
  const seen = await page.evaluate(async () => {
    const [engine, board, controller] = [new Engine(), new Board(), new AbortController()];
    const stopped = await engine.analyse(board, { onLine: ({ depth }) => depth === 12 && engine.stop() });
    const abandoned = engine.analyse(board, { signal: controller.signal, onLine: () => controller.abort() });
    return {
      hasSharedMemory: crossOriginIsolated || "SharedArrayBuffer" in globalThis,
      isDeep: stopped.lines[0].depth >= 12,
      abandoned: await abandoned.catch((error) => error.name),
      outlastsLooks: (await engine.play(board, { movetime: 300 })).time >= 300,
    };
  });
  assert.deepEqual(seen, {
    hasSharedMemory: false,
    isDeep: true,
    abandoned: "AbortError",
    outlastsLooks: true,
  });
});

test("a policy that hides the stop flag is named, and not taken for a stop", async (t) => {
  const play = () => new Engine().play(new Board(), { movetime: 300 });
  const strict = await open(t, { "Content-Security-Policy": "connect-src 'self'" });
  await assert.rejects(strict.page.evaluate(play), /needs 'blob:'/);
  const lenient = await open(t, { "Content-Security-Policy": "connect-src 'self' blob:" });
  assert((await lenient.page.evaluate(play)).time >= 300);
});

test("records are read, reviewed and written", async (t) => {
  const { page } = await open(t);
  const pgn = await page.evaluate(async () => {
    const file = new Blob(['[FEN "WW./..W/.../....../.../B../B.B w 0 0"]\n1. a7-c5']);
    const [record] = readRecords(await file.arrayBuffer()).records;
    const [{ judgement }] = await new Engine().review(record, { depth: 4 });
    record.moves[0].comment = judgement;
    return writeRecord(record);
  });
  assert.match(pgn, /1\. a7-c5 \{blunder\} \*/);
});

test("the example plays a game to its end", async (t) => {
  const { page } = await open(t);
  const status = page.locator("#status");
  await page.click("#d6");
  await page.locator("#line", { hasText: "Depth" }).waitFor();
  // A new game in the middle of the engine's thought.
  await page.getByRole("button", { name: "New game" }).click();
  assert.equal(await page.locator("#points :is(.white, .black)").count(), 0);

  let clicks = 0;
  while (!/wins|Draw/.test(await status.textContent())) {
    assert(++clicks < 500);
    await page.locator("#points :enabled:not(.chosen)").first().click();
    await page.locator("#hurry").evaluate((button) => button.click());
    await status.filter({ hasNotText: "Thinking" }).waitFor();
  }
  assert(clicks > 5 && (await page.locator("#points .black").count()) > 0);
});

test("the example keeps every variant's points on its board", async (t) => {
  const { page } = await open(t);
  for (const option of await page.locator("#variant option").all()) {
    await page.selectOption("#variant", await option.getAttribute("value"));
    await page.getByRole("button", { name: "New game" }).click();
    const places = await page
      .locator("#points button")
      .evaluateAll((all) => all.flatMap(({ style }) => [style.left, style.top].map(parseFloat)));
    assert.deepEqual([Math.min(...places), Math.max(...places)], [8, 92]);
  }
});
