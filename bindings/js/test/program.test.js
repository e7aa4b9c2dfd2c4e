// The installed `merels`, through pipes.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { BINARY, FOLDER, PROGRAM, run } from "./installed.js";

const LONG = "go movetime 100000000";

/** The first word of each line that is not a search's progress. */
const replies = (lines) =>
  lines.filter((line) => /^(?!info depth)./.test(line)).map((line) => line.split(" ")[0]);

function start(t) {
  const child = spawn(PROGRAM, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  t.after(() => child.kill());
  return {
    child,
    /** The replies up to the first line that starts with `last`. */
    async ask(text, last) {
      child.stdin.write(text);
      const seen = [];
      do seen.push((await lines.next()).value);
      while (!seen.at(-1).startsWith(last));
      return replies(seen);
    },
  };
}

test("a script gets the native program's answers", () => {
  const script = [
    "uci\nisready\nposition startpos moves d6 f4\ngo depth 9\nd\neval\ngo perft 2",
    "joho fen\nposition startpos moves d6 d6\ngo depth 1\nsetoption variant twelve\nsetoption multipv 2",
    `go nodes 20000\nposition startpos moves ${"d6 ".repeat(400_000)}\nuginewgame\nugi\ngo depth 5\nquery p1turn`,
  ].join("\r\n");
  const answers = (program, input) => run(program, [], input).replaceAll(/ (nps|time) \d+/g, "");
  const expected = answers(BINARY, script);
  assert.match(expected, /longer than 1 MiB/);
  assert.equal(answers(PROGRAM, script), expected);
  assert.equal(answers(PROGRAM, Buffer.from(`\ufeff${script}`, "utf16le")), expected);
});

test("commands that come at once keep their order", () => {
  const cases = {
    "go infinite\nisready\nstop\nisready\n": "readyok bestmove readyok",
    [`stop\n${LONG}\nfen\n${LONG}\nstop\nstop\ngo depth 6\n`]: "bestmove fen bestmove bestmove",
    "go\ngo ponder depth 1\nfen\ngo infinite": "bestmove bestmove fen bestmove",
    "go depth 8\nquit\nfen\n": "bestmove",
  };
  for (const [script, expected] of Object.entries(cases)) {
    assert.equal(replies(run(PROGRAM, [], script).split("\n")).join(" "), expected, script);
  }
});

test("isready, stop and quit are heard during a search", async (t) => {
  const { child, ask } = start(t);
  await ask("uci\n", "uciok");
  for (const go of ["go infinite", LONG, "go ponder depth 5"]) {
    assert.deepEqual(await ask(`${go}\n`, "info depth 5"), []);
    assert.deepEqual(await ask("isready\nst", "readyok"), ["readyok"]);
    assert.deepEqual(await ask("op\nisready\n", "readyok"), ["bestmove", "readyok"]);
  }
  await ask(`${LONG}\n`, "info depth 5");
  const exit = once(child, "exit");
  assert.deepEqual(await ask("quit\n", "bestmove"), ["bestmove"]);
  assert.deepEqual(await exit, [0, null]);
});

test("a ponder search answers only after the hit", async (t) => {
  const { ask } = start(t);
  for (const limit of ["depth 3", "movetime 1"]) {
    await ask(`go ponder ${limit}\n`, "info depth 3");
    assert.deepEqual(await ask("isready\n", "readyok"), ["readyok"]);
    assert.deepEqual(await ask("ponderhit\n", "bestmove"), ["bestmove"]);
  }
});

test("a closed output ends it quietly", async (t) => {
  const { child } = start(t);
  child.stdout.destroy();
  child.stdin.write("go infinite\n");
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("it has the native program's version, and refuses its subcommands", () => {
  assert.equal(run(PROGRAM, ["--version"]), run(BINARY, ["--version"]));
  assert.throws(() => run(PROGRAM, ["serve"]), { status: 2, stderr: /unexpected 'serve'/ });
});

test("it plays a match with no forfeit", () => {
  const engines = `[[engine]]\nname = "node"\ncommand = "'${PROGRAM}'"\n[[engine]]\nname = "native"`;
  writeFileSync(path.join(FOLDER, "match.toml"), `games = 4\nlimit = "nodes 2000"\n${engines}\n`);
  run(BINARY, ["match", "match.toml", "--out", "match"]);
  const { standings } = JSON.parse(readFileSync(path.join(FOLDER, "match/result.json")));
  const totals = standings.map(({ wins, draws, losses, forfeits }) => ({
    games: wins + draws + losses,
    forfeits,
  }));
  assert.deepEqual(totals, Array(2).fill({ games: 4, forfeits: 0 }));
});
