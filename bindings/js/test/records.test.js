import assert from "node:assert/strict";
import { test } from "node:test";

import { BINARY, Board, readProjectFile, readRecords, run, writeRecord } from "./installed.js";

const GAME =
  '[White "Zoë"]\n[Variant "lasker"]\n\n{a test} 1. d6 {solid} f4?! (1... d2 2. b4 (2. g4)) 2. d2 1-0\n';

test("a record has its tags, notes and variations", () => {
  const step = (move, more) => ({ move, glyphs: [], comment: "", variations: [], ...more });
  const variation = [step("d2"), step("b4", { variations: [[step("g4")]] })];
  const record = {
    rules: new Board({ variant: "lasker" }).rules,
    fen: null,
    tags: { White: "Zoë" },
    result: "1-0",
    intro: "a test",
    moves: [
      step("d6", { comment: "solid" }),
      step("f4", { glyphs: [6], variations: [variation] }),
      step("d2"),
    ],
  };
  assert.deepEqual(readRecords(GAME), { records: [record], warnings: [] });
  assert.deepEqual(Board.fromRecord(record).moves, ["d6", "f4", "d2"]);
});

test("what is read and written again is what `merels convert` gives", () => {
  const deepest = `1. d6 ${"(1. d2 ".repeat(32)}${")".repeat(32)} *`;
  const files = ["tests/data/game.pgn", "tests/data/release-1.0/match/games.pgn"].map(readProjectFile);
  for (const text of [GAME, deepest, ...files]) {
    for (const [notation, to] of Object.entries({ algebraic: "pgn", playok: "playok" })) {
      const written = readRecords(text).records.map((record) => writeRecord(record, { notation }));
      assert.equal(written.join(""), run(BINARY, ["convert", "-", "--to", to], text));
    }
  }
});

test("a board survives its record", () => {
  const board = new Board({
    ruleSet: "wmd",
    fen: "WW./..W/.../....../.../B../B.B w 0 0",
    moves: ["f6-g7xa1"],
  });
  const [record] = readRecords(writeRecord(board.toRecord())).records;
  const again = Board.fromRecord(record);
  assert.deepEqual([again.fen(), again.rules, record.result], [board.fen(), board.rules, "1-0"]);
});

test("files read alike however they were saved", () => {
  const marked = `\ufeff${GAME.replaceAll("\n", "\r\n")}`;
  const utf16 = () => Buffer.from(marked, "utf16le");
  for (const input of [
    marked,
    Buffer.from(marked),
    Buffer.from(GAME, "latin1"),
    utf16(),
    utf16().swap16(),
    new Uint8Array(utf16()).buffer,
  ]) {
    assert.deepEqual(readRecords(input), readRecords(GAME));
  }
  assert.equal(readRecords("Club night\n1. d6").records[0].intro, "Club night");
  assert.deepEqual(readRecords(""), { records: [], warnings: [] });
});

test("a list of openings is read line by line", () => {
  const { records } = readRecords(readProjectFile("books/nine.txt"), { gamePerLine: true });
  assert.equal(records.length, readProjectFile("books/nine.txt").match(/^[^#\s]/gm).length);
  assert.equal(readRecords("d6 f4\nb4 g4", { gamePerLine: true }).records.length, 2);
});

test("a bad record is thrown, or handed over while the others are read", () => {
  const text = "1. d6 d6\n\n1. d6 f4";
  assert.throws(() => readRecords(text), /line 1: Black's move 1, 'd6'/);
  const errors = [];
  const { records } = readRecords(text, {
    rules: { variant: "six" },
    onError: (error) => errors.push(error),
  });
  assert.deepEqual([errors.length, records.length, records[0].rules.variant], [1, 1, "six"]);
});

test("a user's text cannot break out of its tag or comment", () => {
  const nasty = '"]\n} 1-0 [Event "x"] {';
  const pgn = writeRecord({
    tags: { White: nasty },
    moves: [{ move: "d6", comment: nasty }, { move: "f4" }],
  });
  const { records } = readRecords(pgn);
  assert.deepEqual([records.length, records[0].moves.length, records[0].result], [1, 2, null]);
});

test("what cannot be written is refused by name", () => {
  const nested = (depth) => [{ move: "d6", variations: depth ? [nested(depth - 1)] : [] }];
  const refusals = [
    ...[33, 40, 100].map((depth) => [{ moves: nested(depth) }, /limit of 32 variations/]),
    [{ moves: [{ move: "d6" }, { move: "f4", variations: [[{ move: "d6" }]] }] }, /'d6' at ply 2/],
    [{ moves: [{ move: "d6", coment: "" }] }, /moves\[0\].coment: unknown field/],
    [{ result: "2-0" }, /a result is/],
    [{ tags: { Result: "1-0" } }, /tag 'Result' follows from/],
    [{ tags: { Variant: "six" } }, /tag 'Variant' follows from/],
    [{ tags: new Map([["White", "Ada"]]) }, /tags: invalid type/],
    [new Board({ moves: ["d6"] }), /must be a plain object/],
  ];
  for (const [record, message] of refusals) assert.throws(() => writeRecord(record), message);
  assert.throws(() => writeRecord({}, { notation: "san" }), /notation is algebraic or playok, not 'san'/);
  assert.throws(() => readRecords(7), /string or from bytes/);
  assert.throws(() => readRecords("d6", { variant: "six" }), /unknown field `variant`/);
});
