import assert from "node:assert/strict";
import { after, test } from "node:test";

import {
  BINARY,
  Board,
  Engine,
  POSITIONS,
  readRecords,
  run,
  searchNatively,
  writeRecord,
} from "./installed.js";

const engine = new Engine();
after(() => engine.close());

test("it finds the native program's move and score with as many nodes", async () => {
  const found = [];
  for (const setup of POSITIONS) {
    await engine.newGame();
    const { move, score, nodes } = await engine.play(new Board(setup), { depth: 10 });
    found.push({ move, score, nodes });
  }
  assert.deepEqual(found, searchNatively(10));
});

test("it plays a game to its end", async () => {
  const board = new Board();
  while (!board.outcome()) board.push((await engine.play(board, { nodes: 2000 })).move);
  assert(board.moves.length > 18);
  assert.equal((await engine.play(board, { depth: 1 })).move, null);
});

test("it streams each of the lines asked for, and one line after that", async () => {
  const streamed = [];
  const { lines } = await engine.analyse(new Board(), {
    depth: 4,
    multipv: 3,
    onLine: (line) => streamed.push(line),
  });
  assert.equal(
    streamed.map(({ depth, rank }) => `${depth}.${rank}`).join(" "),
    "1.1 1.2 1.3 2.1 2.2 2.3 3.1 3.2 3.3 4.1 4.2 4.3",
  );
  assert.deepEqual(lines, streamed.slice(-3));
  assert.equal((await engine.analyse(new Board(), { depth: 4 })).lines.length, 1);
});

test("each limit is honoured", async () => {
  const play = (options, board = new Board()) => engine.play(board, options);
  assert.equal((await play({ nodes: 1234 })).nodes, 1234);
  assert((await play({ movetime: 30.5 })).time >= 30.5);
  assert((await play({ clock: { remaining: 200, increment: 1, movesToGo: 10 } })).move);
  assert.equal((await play({ depth: 3, searchmoves: ["a1"] })).move, "a1");
  assert.deepEqual((await play({ mate: 5 }, new Board({ variant: "three" }))).score, { mate: 5 });
});

test("options reach the engine", async () => {
  const weak = new Engine({ skill: 3, hash: 1 });
  await weak.configure({ seed: 5 });
  const { move, nodes } = await weak.play(new Board(), { depth: 9 });
  const output = run(BINARY, [], "setoption skill 3\nsetoption hash 1\nsetoption seed 5\ngo depth 9\n");
  assert.match(output, new RegExp(` nodes ${nodes} .*\nbestmove ${move}`));
});

test("stop ends the requests before it, which answer, and none after it", async () => {
  const board = new Board();
  const running = engine.analyse(board, { onLine: ({ depth }) => depth === 5 && engine.stop() });
  const waiting = engine.play(board, { movetime: 1e9 });
  const [first, second] = await Promise.all([running, waiting]);
  assert(first.depth >= 5 && board.legalMoves.includes(second.move));
  assert.equal((await engine.play(board, { depth: 7 })).depth, 7);
});

test("a request is about the board as it stood at the call", async () => {
  const board = new Board({ variant: "three", moves: ["a1", "a2", "b1", "b2"] });
  const answer = engine.play(board, { depth: 3 });
  board.push("c1");
  assert.equal((await answer).move, "c1");
});

test("an abort, or a listener that throws, rejects only its own request", async () => {
  const [board, controller] = [new Board(), new AbortController()];
  const { signal } = controller;
  const settled = await Promise.allSettled([
    engine.analyse(board, { signal, onLine: () => controller.abort() }),
    engine.analyse(board, { signal }),
    engine.analyse(board, { signal: AbortSignal.abort() }),
    engine.analyse(board, { onLine: () => assert.fail() }),
    engine.play(board, { depth: 6 }),
  ]);
  const ends = settled.map(({ reason, value }) => reason?.name ?? value.depth);
  assert.deepEqual(ends, ["AbortError", "AbortError", "AbortError", "AssertionError", 6]);
});

test("close rejects what is open and what comes later", async () => {
  const doomed = new Engine();
  await assert.rejects(doomed.analyse(new Board(), { onLine: () => doomed.close() }), /closed/);
  await assert.rejects(doomed.newGame(), /closed/);
});

test("a review is that of `merels analyse`", async () => {
  const text = "1. d2 d6 2. f2 a7 3. b2xd6 g1 4. a1 c5";
  const rows = run(BINARY, ["analyse", "-", "--depth", "7", "--format", "json"], text).trim().split("\n");
  const expected = rows.slice(0, -1).map((row) => {
    const { ply, fen, played, played_score, bestmove, score, pv, depth, nodes, ...rest } = JSON.parse(row);
    const { judgement = null, remark = null, value = null, played_value = null } = rest;
    return {
      ply,
      fen,
      played,
      playedScore: played_score,
      move: bestmove,
      score,
      pv,
      depth,
      nodes,
      value,
      playedValue: played_value,
      spoiled: null,
      playedSpoiled: null,
      judgement,
      remark,
    };
  });
  assert(expected.some(({ judgement }) => judgement));
  const [[record], streamed] = [readRecords(text).records, []];
  assert.deepEqual(
    await engine.review(record, { depth: 7, onMove: (move) => streamed.push(move) }),
    expected,
  );
  assert.deepEqual(streamed, expected);

  const stopped = engine.review(Board.fromRecord(record), { movetime: 1e9 });
  engine.stop();
  assert.deepEqual(await stopped, []);
});

test("a review in six has its values with no tables given, under the draw rules", async () => {
  const review = async (fen, move) => {
    const [{ value, playedValue, judgement }] = await engine.review(
      new Board({ variant: "six", fen, moves: [move] }),
      { depth: 2 },
    );
    return [value, playedValue, judgement];
  };
  assert.deepEqual(await review("B.B/..W/WBW./WBB/BW. b 0 0 0 20", "b6-d6"), ["win", "draw", "mistake"]);
  const fen = "BBW/BW./WW.B/BW./..B b 0 0 13 13";
  assert.equal((await review(fen, new Board({ variant: "six", fen }).legalMoves[0]))[0], "draw");
});

test("annotating leaves all that the author wrote", async () => {
  const [record] = readRecords('[Variant "three"] 1. a1!! {mine [%eval 1.5]} ({or} 1. c3) b2').records;
  const annotated = await engine.annotate(record, { depth: 5 });
  const { review, ...authors } = annotated.moves[0];
  assert.deepEqual([authors, review.glyphs], [record.moves[0], [2]]);
  assert.deepEqual(readRecords(writeRecord(annotated)).records, [annotated]);
  assert.deepEqual(await engine.annotate(annotated, { depth: 5 }), annotated);
});

test("an annotated record is that of `merels analyse`", async () => {
  const games = ['[White "Ada"] 1. d2 {mine} d6 2. f2 a7', '[Variant "three"] 1. a1 a2 2. b1 b2 3. c1'];
  for (const text of games) {
    const annotated = await engine.annotate(readRecords(text).records[0], { depth: 7 });
    assert.equal(
      writeRecord(annotated),
      run(BINARY, ["analyse", "-", "--depth", "7", "--format", "pgn"], text),
    );
  }
});

test("a bad request is refused by name, and the engine lives on", async () => {
  const board = new Board();
  const refusals = [
    [() => engine.play(board), /needs a limit/],
    [() => engine.play(board, 12), /must be a plain object/],
    [() => engine.play(board.fen(), { depth: 1 }), /needs a Board/],
    [() => engine.play(board, { time: 5 }), /unknown field `time`/],
    [() => engine.play(board, { depth: 1, online: () => {} }), /unknown field `online`/],
    [() => engine.play(board, { depth: -1 }), /depth: invalid value/],
    [() => engine.play(board, { depth: 1, movetime: NaN }), /movetime: .*NaN/],
    [() => engine.play(board, { movetime: -5 }), /movetime: -5/],
    [() => engine.play(board, { depth: 1, multipv: 0 }), /MultiPV/],
    [() => engine.play(board, { depth: 1, searchmoves: ["d4"] }), /'d4'/],
    [() => engine.play(board, { depth: 1, searchmoves: [] }), /empty/],
    [() => engine.review(board, { mate: 2 }), /limits of a review/],
    [() => engine.configure({ skill: 21 }), /Skill/],
    [() => engine.configure({ skil: 2 }), /skil/],
    [() => engine.configure({ hash: 4096 }), /4096/],
    [() => engine.configure({ threads: 2 }), /thread/],
    [() => engine.configure({ multipv: 2 }), /each search/],
    [() => engine.configure({ variant: "six" }), /of the board/],
    [() => engine.configure({ networkFile: "." }), /no file system/],
    [() => new Engine({ skill: 21 }).play(board, { depth: 1 }), /Skill/],
  ];
  for (const [action, message] of refusals) await assert.rejects(action, message);
  assert((await engine.play(board, { depth: 1 })).move);
});

test("engines that are dropped are freed, but only once they have answered", () => {
  const script = `import { Board, Engine } from "merels";
    const slow = new Engine().play(new Board({ variant: "lasker" }), { nodes: 3_000_000 });
    for (let count = 0; count < 40; count++) await new Engine().play(new Board({ variant: "lasker" }), { depth: 8 });
    console.log(JSON.stringify([(await slow).nodes, process.report.getReport().workers.length, process.memoryUsage.rss()]));`;
  const [nodes, workers, bytes] = JSON.parse(run(process.execPath, ["--input-type=module", "-e", script]));
  assert(
    nodes >= 3_000_000 && workers < 15 && bytes < 600e6,
    `${nodes} nodes, ${workers} workers, ${bytes} bytes`,
  );
});
