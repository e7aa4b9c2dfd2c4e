import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { BINARY, Board, Engine, PACKED_GAME, PROGRAM, nativeValues, run, smallPack } from "./installed.js";

const valuesBy = async (engine) =>
  (await engine.review(new Board(PACKED_GAME), { depth: 1 })).map(({ playedValue }) => playedValue);

test("a pack gives the native program's values, by its path and as bytes", async (t) => {
  const engine = new Engine({ tables: smallPack() });
  t.after(() => engine.close());
  assert.deepEqual(await valuesBy(engine), nativeValues());
  await engine.configure({ tables: null });
  assert(!(await valuesBy(engine))[0]);
  await engine.configure({ tables: readFileSync(smallPack()) });
  assert.deepEqual(await valuesBy(engine), nativeValues());
});

test("what is no pack is refused", async (t) => {
  const engine = new Engine();
  t.after(() => engine.close());
  for (const [tables, message] of [
    [".", /takes a pack/],
    ["missing.pack", /missing.pack.*no such file/],
    [readFileSync(smallPack()).subarray(0, 5000), /damaged/],
    [7, /a path, a Blob or bytes/],
  ]) {
    await assert.rejects(engine.configure({ tables }), message);
  }
});

test("the program takes a pack as TablesPath", () => {
  const commands = `setoption Variant six\nsetoption Flying on\nsetoption TablesPath ${smallPack()}\ngo depth 3\n`;
  const [own, native] = [PROGRAM, BINARY].map((program) => run(program, [], commands));
  assert.match(own, /tbhits [1-9]/);
  assert.equal(own.match(/bestmove.*/)[0], native.match(/bestmove.*/)[0]);
});
