import assert from "node:assert/strict";
import { test } from "node:test";

import { BINARY, Board, perftCases, readProjectFile, run, seededRandom } from "./installed.js";

const VARIANTS = [
  "nine",
  "noflying",
  "twelve",
  "lasker",
  "six",
  "three",
  "achi",
  "dooz",
  "russian",
  "dasanqi",
  "mulmulan",
  "elfilja",
  "shax",
];

test("perft gives the known counts", () => {
  const cases = perftCases();
  assert(cases.length > 250);
  for (const { setup, depth, count } of cases) assert.equal(new Board(setup).perft(depth), count, setup.fen);
});

test("random games agree with the native program, and can be taken back", () => {
  const random = seededRandom(1);
  for (const options of [...VARIANTS.map((variant) => ({ variant })), { ruleSet: "gar" }]) {
    const board = new Board(options);
    const [fens, expected] = [[], []];
    let script = `setoption ${Object.entries(options)[0].join(" ")}\n`;
    while (!board.outcome()) {
      fens.push(board.fen());
      board.push(board.legalMoves[random(board.legalMoves.length)]);
      script += `position startpos moves ${board.moves.join(" ")}\nfen\nmoves\n`;
      expected.push(`fen ${board.fen()}`, ["moves", ...board.legalMoves].join(" "));
    }
    expected.push(`response ${{ white: "p1win", black: "p2win", null: "draw" }[board.outcome().winner]}`);
    assert.deepEqual(run(BINARY, [], `${script}query result\n`).trim().split("\n"), expected);
    assert.deepEqual(board.copy().outcome(), board.outcome());
    while (board.pop()) assert.equal(board.fen(), fens.pop());
    assert.deepEqual(fens, []);
  }
});

test("a board tells what stands on it", () => {
  const board = new Board({ moves: ["a7", "b6", "d7", "d6"] });
  assert.equal(board.push("G7XB6"), "g7xb6");
  assert.deepEqual(board.men, { white: ["a7", "d7", "g7"], black: ["d6"] });
  assert.deepEqual([board.turn, board.hands], ["black", { white: 6, black: 7 }]);
  const sizes = (variant) => Object.values(new Board({ variant }).layout).map((list) => list.length);
  assert.deepEqual(["nine", "twelve", "six"].map(sizes).flat(), [24, 32, 16, 24, 40, 20, 16, 20, 8]);
});

test("a board tells what local rules remember, and plays one turn at a time", () => {
  const marked = new Board({
    variant: "chamgonu",
    millsCountOnce: "on",
    moves: "a7 b6 d7 d6 g7xb6".split(" "),
  });
  assert.deepEqual([marked.marks, marked.spent], [["b6"], { white: ["a7", "d7", "g7"], black: [] }]);
  const counted = new Board({
    variant: "elfilja",
    fen: "WWW/BB./.../W....B/.W./B.B/... b 0 1",
    moves: ["a1"],
  });
  assert.throws(() => counted.push("xa1xb6"), /each removal is a turn of its own/);
  counted.push("xa1");
  assert.deepEqual([counted.legalMoves, counted.removalsOwed], [["pass"], { white: 1, black: 1 }]);
});

test("an outcome names the rule that ended the game", () => {
  const won = new Board({ variant: "three", moves: ["a1", "a2", "b1", "b2", "c1"] });
  const text = "White wins: three in a line";
  assert.deepEqual(won.outcome(), { winner: "white", ending: "line", result: "1-0", text });
  const fen = "W.W/WBW/.BW/.BBBW./BBW/.WB/.BW w 0 0 4 12";
  assert.equal(new Board({ fen, noProgressPlies: 4 }).outcome().ending, "no_progress");
});

test("a copy has the rules and the past, and goes its own way", () => {
  const board = new Board({ ruleSet: "gar", endgamePlies: 7, capturePerMill: true, moves: ["d6"] });
  const copy = board.copy();
  assert.deepEqual(copy.rules, board.rules);
  assert.deepEqual(
    [copy.rules.variant, copy.rules.endgamePlies, copy.rules.capturePerMill],
    ["twelve", 7, true],
  );
  assert.deepEqual([copy.pop(), copy.pop(), board.moves], ["d6", undefined, ["d6"]]);
  copy.free();
  assert.throws(() => copy.fen(), /freed/);
});

test("the types name every rule option with its choices", () => {
  const types = readProjectFile("bindings/js/merels.d.ts");
  const declared = types.match(/interface Rules \{(.*?)\n\}/s)[1].matchAll(/^ {2}(\w+):/gm);
  assert.deepEqual([...declared].map(([, key]) => key).sort(), Object.keys(new Board().rules).sort());
  const [ruleOptions] = run(BINARY, [], "uci\n").split("option name Hash");
  for (const [, choice] of ruleOptions.matchAll(/ var ([a-z]\S*)/g))
    assert(types.includes(`"${choice}"`), choice);
});

test("a diagram is the native program's, and its caption stays text", () => {
  const svg = new Board({ moves: ["d6"] }).svg({ arrows: ["f4"], caption: "<b>", width: 300 });
  const words = ["diagram", "--moves", "d6", "--arrow", "f4", "--caption", "<b>", "--width", "300"];
  assert.equal(svg.trim(), run(BINARY, words).trim());
  assert(svg.includes("&lt;b&gt;"));
});

test("bad input is refused by name, and changes nothing", () => {
  const board = new Board({ moves: ["d6"] });
  const refusals = [
    [() => new Board("twelve"), /must be a plain object/],
    [() => new Board(board), /must be a plain object/],
    [() => new Board({ variant: "chess" }), /chess/],
    [() => new Board({ fliing: "on" }), /no rule option 'fliing'/],
    [() => new Board({ repetitions: NaN }), /Repetitions takes .*'NaN'/],
    [() => new Board({ fullBoard: ["loss"] }), /fullBoard: invalid type/],
    [() => new Board({ fen: "WWW" }), /position/],
    [() => new Board({ fen: 9 }), /fen: invalid type/],
    [() => new Board({ moves: ["d6", "d6"] }), /'d6' at ply 2/],
    [() => board.push("d6"), /'d6' at ply 2: illegal: d6 is occupied/],
    [() => board.push("f4 d2"), /'f4 d2' at ply 2/],
    [() => board.push(""), /'' at ply 2/],
    [() => board.push(null), /must be a string, not null/],
    [() => board.perft(-1), /from 0 to 64/],
    [() => board.perft(1.5), /from 0 to 64/],
    [() => board.perft(65), /from 0 to 64/],
    [() => board.svg({ arrows: ["d6"] }), /d6 is occupied/],
    [() => board.svg({ colour: "red" }), /unknown field `colour`/],
  ];
  for (const [action, message] of refusals) assert.throws(action, message);
  assert.deepEqual(board.moves, ["d6"]);
});
