// The package as run.js has installed it, and the native program to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const FOLDER = process.env.MERELS_INSTALLED_IN;
assert(FOLDER, "run the tests with `npm test`");

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const BINARY = process.env.MERELS ?? path.join(ROOT, "target/debug/merels");
export const PROGRAM = path.join(FOLDER, "node_modules/.bin/merels");

const entry = createRequire(path.join(FOLDER, "package.json")).resolve("merels");
export const { Board, Engine, readRecords, writeRecord } = await import(pathToFileURL(entry));

export const readProjectFile = (file) => readFileSync(path.join(ROOT, file), "utf8");

export const run = (program, words, input = "") =>
  execFileSync(program, words, { input, encoding: "utf8", cwd: FOLDER, stdio: "pipe" });

/** The benchmark's positions: every phase of every variant. */
export const POSITIONS = readProjectFile("benches/positions.txt")
  .trim()
  .split("\n")
  .map((line) => ({ variant: line.split(" ", 1)[0], fen: line.slice(line.indexOf(" ") + 1) }));

/** The native program's move, score and nodes in each of the positions. */
export function searchNatively(depth) {
  const commands = ({ variant, fen }) =>
    `setoption variant ${variant}\nucinewgame\nposition fen ${fen}\ngo depth ${depth}\n`;
  const output = run(BINARY, [], POSITIONS.map(commands).join(""));
  const ends = [...output.matchAll(/score (\w+) (\S+) nodes (\d+) .*\nbestmove (\S+)/g)];
  assert.equal(ends.length, POSITIONS.length);
  return ends.map(([, unit, value, nodes, move]) => ({ move, score: { [unit]: +value }, nodes: +nodes }));
}

/** No built-in table answers under its rules. */
export const PACKED_GAME = { variant: "six", flying: true, moves: "d6 f4 b4 d2 c5 e3 d5 c3".split(" ") };
const PACKED_RULES = ["--variant", "six", "--flying", "on"];

/** The path of a pack for that game. */
export function smallPack() {
  const [dir, file] = ["tables", "pack"].map((name) => path.join(FOLDER, `${process.pid}.${name}`));
  if (!existsSync(file)) {
    run(BINARY, ["solve", ...PACKED_RULES, "--dir", dir]);
    run(BINARY, ["tables", "pack", ...PACKED_RULES, "--dir", dir, "--out", file]);
  }
  return file;
}

/** The value of each of its moves. */
export function nativeValues() {
  const words = [
    "analyse",
    "-",
    ...PACKED_RULES,
    "--tables",
    smallPack(),
    "--depth",
    "1",
    "--format",
    "json",
  ];
  const rows = run(BINARY, words, `position startpos moves ${PACKED_GAME.moves.join(" ")}`)
    .trim()
    .split("\n");
  const values = rows.map((row) => JSON.parse(row).played_value).filter(Boolean);
  assert.equal(values.length, PACKED_GAME.moves.length);
  return values;
}

/** Every count of the project's table that takes less than a second. */
export function perftCases() {
  const rows = readProjectFile("tests/data/perft.txt")
    .split("\n")
    .filter((row) => /^\w/.test(row));
  return rows.flatMap((row) => {
    const [variant, options, fen, counts] = row.split(";").map((cell) => cell.trim());
    const rules = Object.fromEntries(options.match(/[^\s,]+/g)?.map((option) => option.split("=")) ?? []);
    const cases = counts.split(" ").map((count, index) => ({ depth: index + 1, count: Number(count) }));
    return cases
      .filter(({ count }) => count < 1e8)
      .map((one) => ({ ...one, setup: { variant, ...rules, fen } }));
  });
}

/** Numbers from 0 to below `n`, the same in every run. */
export function seededRandom(seed) {
  return (n) => (seed = (seed * 48271) % 2147483647) % n;
}
