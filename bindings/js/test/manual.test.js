// The manual's examples run, print what their comments say, and fit the types.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";

import { FOLDER, readProjectFile, run } from "./installed.js";

const blocks = [...readProjectFile("docs/javascript.md").matchAll(/^```js\n(.*?)^```/gms)];
const examples = blocks.map(([, code], index) => ({ code, file: `example-${index}.js` }));
for (const { code, file } of examples) writeFileSync(path.join(FOLDER, file), code);

test("each example runs, and ends by itself", () => {
  assert(examples.length >= 4);
  for (const { code, file } of examples) {
    const printed = run(process.execPath, [file]).split("\n");
    assert(printed.length > 1, code);
    for (const [, line] of code.matchAll(/console\.log.*; \/\/ (.*)/g)) assert(printed.includes(line), line);
  }
});

test("the examples fit the installed types", () => {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const flags = "--noEmit --allowJs --checkJs --strict --module nodenext --target es2022".split(" ");
  assert.equal(run(process.execPath, [tsc, ...flags, ...examples.map(({ file }) => file)]), "");
});

test("a script on the command line can start an engine", () => {
  const script = `import { Board, Engine } from "merels";
    console.log((await new Engine().play(new Board({ variant: "three" }), { depth: 9 })).move);`;
  assert.equal(run(process.execPath, ["--input-type=module", "-e", script]), "b2\n");
});
