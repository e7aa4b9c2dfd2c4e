// A match's report.html, opened as a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test as nodeTest } from "node:test";
import { pathToFileURL } from "node:url";
import { browserNamed, isWanted, suite } from "./harness.js";
import { BINARY } from "./launch.js";

const HOSTILE_NAME = `</script><img src=x onerror="window.ran=1">&amp;'`;
const HOSTILE_ERROR = "<!--<script></script><script>window.ran=1</script><b>Traceback</b>";

// It complains, and then plays a point that does not exist.
const FAULTY_ENGINE = `
import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
  if (line === "uci") console.log("uciok");
  if (line === "isready") console.log("readyok");
  if (line.startsWith("go")) {
    console.error(${JSON.stringify(HOSTILE_ERROR)});
    console.log("bestmove <i>z9</i>");
  }
}`;

const SOUND_ENGINES = `
[[engine]]
name = "deep"
limit = "depth 4"
options = { Hash = 1 }
[[engine]]
name = "shallow"
options = { Hash = 1 }`;

const root = mkdtempSync(path.join(tmpdir(), "merels-report-"));
const write = (name, text) => writeFileSync(path.join(root, name), text);
const read = (name) => readFileSync(path.join(root, name), "utf8");
const merels = (line, input) =>
  execFileSync(BINARY, line.split(" ").filter(Boolean), {
    cwd: root,
    input,
    encoding: "utf8",
    stdio: "pipe",
  });

function playMatch() {
  write("faulty.mjs", FAULTY_ENGINE);
  write("book", "d6 f4\nW../.../.../....../.../BB./..W b 7 7\n");
  write(
    "three.toml",
    `games = 4\nlimit = "depth 1"\nopenings.file = "book"\n${SOUND_ENGINES}
     [[engine]]
     name = ${JSON.stringify(HOSTILE_NAME)}
     command = ${JSON.stringify(`'${process.execPath}' faulty.mjs`)}`,
  );
  merels("match three.toml --out three");
}

/** Opens a folder's report, and fails the test if the page errs or asks for any other file. */
async function open(t, folder, { hash = "", width = 1200 } = {}) {
  const page = await (await browserNamed("chromium")).newPage({ viewport: { width, height: 800 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(pathToFileURL(path.join(root, folder, "report.html")) + hash, { timeout: 120_000 });
  return page;
}

const listed = async (page) => (await page.locator("#rows a").allTextContents()).map(Number);

async function view(page, number) {
  await page.click(`#rows a[href="#game-${number}"]`);
  await page.locator("#viewer[open] #players", { hasText: `Game ${number}:` }).waitFor();
}

const men = (page) =>
  page.evaluate(() =>
    ["white", "black"].map((colour) =>
      [...document.querySelectorAll(`.man.${colour}`)].map((man) => man.dataset.on).sort(),
    ),
  );

/** The men of a position of nine men's morris. */
function menOf(fen) {
  const points = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split(" ");
  const board = fen.split(" ")[0].replaceAll("/", "");
  return ["W", "B"].map((letter) => points.filter((_, index) => board[index] === letter).sort());
}

const test = (name, body) => isWanted(name) && nodeTest(name, body);

suite("report", () => {
  before(playMatch);
  after(() => rmSync(root, { recursive: true }));

  test("the filters and the list agree after Back", async (t) => {
    const page = await open(t, "three");
    const agree = async () => {
      await page.waitForTimeout(200);
      assert.equal((await listed(page)).length, (await page.inputValue("#number")) ? 1 : 12);
    };
    await page.fill("#number", "9");
    await page.goto("about:blank");
    await page.goBack();
    await agree();
    await page.fill("#number", "9");
    await view(page, 9);
    await page.click("#close");
    await page.fill("#number", "");
    await page.goBack();
    await agree();
  });

  test("games are filtered by engine, result, ending and number", async (t) => {
    const page = await open(t, "three");
    assert.equal((await listed(page)).length, 12);
    await page.selectOption("#engine", { label: "shallow" });
    assert.deepEqual(await listed(page), [1, 2, 5, 6, 7, 8, 11, 12]);
    await page.selectOption("#ending", "illegal move");
    await page.selectOption("#result", "won");
    assert.deepEqual(await listed(page), [5, 6, 11, 12]);
    await page.selectOption("#result", { label: "0-1" });
    assert.deepEqual(await listed(page), [6, 12]);
    await page.selectOption("#result", "lost");
    assert.equal(await page.textContent("#count"), "No game");
    await page.selectOption("#engine", "");
    await page.selectOption("#ending", "fault");
    assert.deepEqual(await listed(page), [3, 4, 5, 6, 9, 10, 11, 12]);
    await page.fill("#number", "9");
    assert.deepEqual(await listed(page), [9]);
  });

  test("a replay shows the positions that the rules give, with scores and times", async (t) => {
    const [page, replayed] = [await open(t, "three"), []];
    for (const [number, start] of [
      [1, "startpos"],
      [8, "fen W../.../.../....../.../BB./..W b 7 7"],
    ]) {
      await view(page, number);
      const moves = await page.locator("#moves td:nth-child(2)").allTextContents();
      replayed.push(...moves);
      const script = moves.map(
        (_, ply) => `position ${start} moves ${moves.slice(0, ply + 1).join(" ")}\nd\n`,
      );
      const fens = merels("", script.join("")).match(/[WB.]{3}(\/[WB.]+){6} [wb] \d+ \d+/g);
      await page.keyboard.press("Home");
      for (const fen of fens) {
        await page.keyboard.press("ArrowRight");
        assert.deepEqual(await men(page), menOf(fen));
        const [, side, white, black] = fen.split(" ");
        const hands = Number(white) + Number(black) ? ` In hand: White ${white}, Black ${black}.` : "";
        assert.equal(
          await page.textContent("#hands"),
          `${side === "w" ? "White" : "Black"} to move.${hands}`,
        );
      }
      assert.equal(fens.length, moves.length);
      await page.click("#moves tr:nth-child(4)");
      await page.click("#back");
      assert.deepEqual(await men(page), menOf(fens[2]));
      const figures = await page.locator('#moves [aria-current="true"] td').allTextContents();
      assert.match(figures.slice(2).join(" "), /^[+-]\d+\.\d\d 4 \d+\.\d{3}s$/);
      assert(await page.isHidden("#fault"));
      await page.keyboard.press("Escape");
    }
    assert(replayed.some((move) => move.includes("x")) && replayed.some((move) => move.includes("-")));
  });

  test("a forfeit shows its position, last lines and standard error, and all of it stays text", async (t) => {
    const page = await open(t, "three", { hash: "#game-4" });
    assert.equal(await page.textContent("#players"), `Game 4: ${HOSTILE_NAME} against deep`);
    assert.match(await page.textContent("#verdict"), /^0-1, illegal move\. White played .*<i>z9<\/i>/);
    assert.deepEqual(await men(page), menOf(await page.textContent("#fen")));
    assert.equal(await page.textContent("#culprit"), HOSTILE_NAME);
    const traffic = await page.textContent("#traffic");
    assert(traffic.endsWith("< position startpos moves d6 f4\n< go depth 1\n> bestmove <i>z9</i>"), traffic);
    assert.equal(await page.textContent("#stderr"), HOSTILE_ERROR);
    for (const place of [".figures th", ".cross th", ".settings td", "figure text", "#rows td", "option"]) {
      assert((await page.locator(place).allTextContents()).includes(HOSTILE_NAME), place);
    }
    assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelector("img, i")]), [
      undefined,
      null,
    ]);

    const again = merels((await page.textContent("#command")).replace("merels ", ""));
    assert(again.includes('[Round "4"]') && again.includes('[Termination "illegal move"]'), again);
    await page.click("#close");
    await page.waitForURL(/#games$/);
    await view(page, 4);
  });

  test("on a phone neither the page nor a game scrolls sideways", async (t) => {
    const page = await open(t, "three", { width: 320 });
    const overflow = (selector) =>
      page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth);
    assert.deepEqual([await overflow("html"), await overflow("#games")], [0, 0]);
    await view(page, 4);
    assert.equal(await overflow("#viewer"), 0);
  });

  test("the games of a folder of release 1.0 are replayed", async (t) => {
    const release = new URL("../../tests/data/release-1.0/", import.meta.url);
    for (const name of ["match", "match.toml"]) {
      cpSync(new URL(name, release), path.join(root, name), { recursive: true });
    }
    merels("match match.toml --out match");
    const page = await open(t, "match", { hash: "#game-1" });
    await page.click("#moves tr:nth-child(5)");
    assert.deepEqual(await men(page), [
      ["b4", "c3", "e4"],
      ["d6", "e5"],
    ]);
  });

  test("20,000 games are listed a page at a time, and the last one opens", async (t) => {
    write("long.toml", `games = 20000\nlimit = "depth 1"\nopenings.file = "book"\n${SOUND_ENGINES}`);
    merels("match long.toml --out long --shard 1/10000");
    const pair = read("long/journal.jsonl").trim().split("\n").map(JSON.parse);
    const games = Array.from({ length: 20_000 }, (_, index) => JSON.stringify({ ...pair[index % 2], index }));
    write("long/journal.jsonl", games.join("\n") + "\n");
    merels("match long.toml --out long");

    const page = await open(t, "long");
    await page.click("#later");
    assert.equal(await page.textContent("#count"), "16 to 30 of 20000");
    assert((await page.locator("body *").count()) < 1000);
    await page.fill("#number", "20000");
    await view(page, 20_000);
  });
});
