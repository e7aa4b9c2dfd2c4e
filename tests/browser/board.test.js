import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { BINARY, DESKTOP, PHONE, User, launch, serve } from "./harness.js";

const data = (name) => readFileSync(new URL(`../data/${name}`, import.meta.url), "utf8");
const GAME = data("game.pgn");
const MOVES = GAME.match(/\b[a-g][1-7]([-x][a-g][1-7])*/g);
const FINAL = "..B/WWW/.../.W.BW./.W./W.W/.W. b 0 0 0 14";
const WIN_IN_ONE = "WW./..W/.../....../.../B../B.B w 0 0 0 30";

let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve()])));
after(async () => {
  server?.stop();
  await browser?.close();
});

/** A test with a new visitor, on whose page nothing may go wrong. */
function visit(name, device, body) {
  test(name, async (t) => {
    const user = await User.arrive(browser, server.address, device);
    t.after(() => user.page.close());
    await body(user, user.page);
    assert.deepEqual(user.faults, []);
  });
}

async function openQuietAnalysis(user) {
  await user.page.click("#analysis-tab");
  await user.page.uncheck("#engine-switch");
  await user.sees("#engine-detail", "Switched off");
}

visit("a whole game by click and drag, with captures and a flight", DESKTOP, async (user, page) => {
  await openQuietAnalysis(user);
  for (const [ply, move] of MOVES.entries()) {
    if (move === "f6xb2") {
      await user.point("f6").click();
      await user.sees("#status", "Take a black man");
      assert.deepEqual(await user.pointsThat("can be taken"), ["a1", "b2", "d5", "d7", "g4"]);
      await page.keyboard.press("Escape");
    } else if (move === "d2-d3" || move === "a1-d7") {
      await user.point(move.slice(0, 2)).click();
      const [legal, empty] = [await user.pointsThat("legal"), await user.pointsThat("empty")];
      assert.deepEqual(legal, move === "a1-d7" ? empty : ["d3"]);
      await page.keyboard.press("Escape");
    }
    await user.plays(move, ply % 3 ? "click" : "drag");
  }
  await user.sees("#status", "White wins: Black is down to two men");
  assert.equal(await user.position(), FINAL);
  assert.deepEqual(await user.mainLine(), MOVES);
  assert.deepEqual(await user.pointsThat("in a mill"), ["b2", "b4", "b6", "d6", "f2", "f4", "f6"]);
  assert.match(await user.exports(), /a4-b4xd7 1-0/);
});

visit("a rule set fills in the options that the user has not set", DESKTOP, async (user, page) => {
  await openQuietAnalysis(user);
  await user.press("New");
  await user.setsUp({ endgame_plies: "30", rule_set: "gar" });
  await user.sees("#game-title", "Twelve Men's Morris");
  assert.match(await user.exports(), /MillReturn "forbidden"]\n\[EndgamePlies "30"]\n\[RuleSet "gar"]/);

  await user.press("New");
  await user.setsUp({ rule_set: "wmd" });
  await user.sees("#game-title", "Nine Men's Morris");
  assert.doesNotMatch(await user.exports(), /MillReturn/);
  assert.match(await page.textContent("#facts"), /Idle plies that draw40/);
});

visit("a man may not go straight back into its mill under GAR", DESKTOP, async (user) => {
  await openQuietAnalysis(user);
  await user.imports('[RuleSet "gar"]\n[FEN "WWW/W.W/.../B....B/BB./.../B.B w 0 0"]\n1. d7-d6xa1 g1-d1');
  await user.sees("#game-title", "Twelve Men's Morris");
  await user.page.keyboard.press("End");
  await user.reaches("W.W/WWW/.../B....B/BB./.../.B. w 0 0 1 2 ban=d6-d7");
  await user.point("d6").click();
  assert.deepEqual(await user.pointsThat("legal"), ["d5"]);
});

visit("hints beat the engine on a phone, and the rematch changes colours", PHONE, async (user, page) => {
  await user.press("New game");
  await user.setsUp({ variant: "three", skill: "20", movetime: "100" });
  await user.reaches(".../.../... w 3 3 0 1");
  while (!(await page.textContent("#status")).includes("wins")) {
    await user.press("Hint");
    await user.plays(await page.getAttribute(".suggestion.hint", "data-move"), "tap");
    await user.sees("#status", /White (to|wins)/);
  }
  await user.sees("#moves .result", "1-0");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

  await user.press("Rematch");
  await user.sees("#status", "Black to place");
  assert.match(await user.exports(), /\[Black "You"\]/);
});

visit("take back, a refused draw and resigning, across reloads", DESKTOP, async (user, page) => {
  await user.press("New game");
  await user.setsUp({ variant: "lasker", skill: "20", movetime: "100", capture_per_mill: "true" });
  await user.sees("#facts", /A man for each millYes/);
  await user.plays("d6");
  await page.reload();
  await user.sees("#moves > .move:nth-of-type(2)");
  await user.sees("#status", "White to place or move");
  await user.press("Offer draw");
  await page.getByText("declines the draw").waitFor({ state: "attached" });
  await user.press("Resign");
  await page.reload();
  await user.sees("#status", "Black wins: White resigned");
  assert.match(await user.exports(), /"0-1"[^]*Lasker Morris[^]*CapturePerMill "true"[^]*1\. d6 \w\w 0-1/);

  await user.press("Take back");
  await user.sees("#status", "White to place or move");
  await user.press("Take back");
  await user.reaches(".../.../.../....../.../.../... w 10 10 0 1");
});

visit("a pasted game is reviewed, stepped through and branched", DESKTOP, async (user, page) => {
  const text = `Last night's game\r\n${MOVES.join(" ").toUpperCase()}`;
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await page.keyboard.press("ControlOrMeta+v");
  await user.reaches(FINAL);
  await user.sees("#moves .score");
  assert.equal(await page.locator("#moves .score").count(), MOVES.length);
  await user.sees("#moves .comment", /(Inaccuracy|Mistake|Blunder)\. \S+ was best/);
  const mistakes = await page.locator("#graph .dot").count();
  assert.equal(mistakes, (await user.mainLine()).filter((move) => move.includes("?")).length);

  await page.keyboard.press("ArrowLeft");
  await user.sees("#score", "#1");
  await user.sees("#lines li:nth-child(3)");
  assert.equal(await page.getAttribute("#bar", "aria-valuenow"), "100");
  assert.match(await page.getAttribute(".suggestion.best", "data-move"), /x/);
  assert.equal(await page.locator(".suggestion").count(), 3);

  await user.plays("d6-d5");
  await user.sees(".variation [aria-current]", "d6-d5");
  await page.reload();
  await user.sees(".variation [aria-current]", "d6-d5");
  assert.equal(await page.locator("#graph .dot").count(), mistakes);
  await user.press("Promote");
  await user.sees("#moves > [aria-current]", "d6-d5");
  assert.match(await user.exports(), /14\. d6-d5\s\(14\. a4-b4xd7\)\s\*/);
});

visit("markup in a record stays text", DESKTOP, async (user, page) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>";
  await user.imports(`[White "${markup}"]\n[Event "${markup}"]\n1. d6 {${markup}} f4 (${markup})`);
  for (const place of ["#bottom-player .name", "#facts dd", "#moves .comment", "#tallies .name"]) {
    await user.sees(place, markup);
  }
  assert((await user.exports()).includes(`[White "${markup}"]`));
  await user.imports(`1. d6 ${markup}`);
  await user.sees("#import-problem", "line 1: move '<img' at ply 2");
  assert.equal(await page.locator("main img, main b, dialog img, dialog b").count(), 0);
});

visit("the keyboard alone makes moves, and they are announced", DESKTOP, async (user, page) => {
  await openQuietAnalysis(user);
  await page.focus("#help");
  for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await user.sees("#announcer", "White places on d6.");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "d6, white man");
  await page.keyboard.press("m");
  await page.keyboard.type("F4\n");
  await user.reaches(".../.W./.../....B./.../.../... w 8 8 0 2");
  const unnamed = page.getByRole("button", { name: /^$/ }).or(page.getByRole("textbox", { name: /^$/ }));
  assert.equal(await unnamed.count(), 0);
});

visit("two mills take two men", DESKTOP, async (user) => {
  await openQuietAnalysis(user);
  await user.imports('[CapturePerMill "true"]\na7 b6 d7 d2 g4 f4 g1 c3');
  await user.reaches("WW./B../.../....BW/B../.B./..W w 5 5 0 5");
  await user.plays("g7xf4xb6");
  assert.deepEqual(await user.pointsThat("black man"), ["c3", "d2"]);
});

visit(
  "a position from the editor is played, and a losing engine takes a draw",
  DESKTOP,
  async (user, page) => {
    await page.click("#editor-tab");
    await user.press("Clear all");
    await user.sees("#editor-problem", "fewer than three men");
    assert(await page.isDisabled("#editor-analyse"));
    for (const name of ["a7", "d7", "e5"]) await user.point(name).click();
    await page.getByText("Black man").click();
    for (const name of ["a1", "b2", "g1", "g4", "g4"]) await user.point(name).click();
    await user.point("e5").dragTo(user.point("f6"));
    await user.reaches(WIN_IN_ONE.replace("30", "1"));

    await user.press("Play from here");
    await user.setsUp({});
    await user.sees("#status", "White to move");
    await user.press("Offer draw");
    await user.sees("#status", "Draw by agreement");
  },
);

visit("what version 1 of the page stored still opens", DESKTOP, async (user, page) => {
  await page.evaluate(
    (stored) => {
      sessionStorage.clear();
      for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
    },
    JSON.parse(data("board-v1.json")),
  );
  await page.reload();
  await user.sees(".variation [aria-current]", "b4");
  assert.deepEqual(await user.mainLine(), ["d6", "a1?"]);
  await page.click("#play-tab");
  await user.sees("#status", "Draw by agreement");
  await page.click("#editor-tab");
  await user.reaches("W../.../... b 2 3 0 1");
});

test("with tables every move shows its value, and a mistake is proven", async (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), "merels-"));
  execFileSync(BINARY, ["solve", "--variant", "three", "--dir", folder], { stdio: "ignore" });
  const solved = await serve("--variant", "three", "--tables", folder);
  t.after(() => {
    solved.stop();
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });
  const user = await User.arrive(browser, solved.address, DESKTOP);
  await user.page.click("#analysis-tab");
  await user.page.locator("#board .badge").nth(8).waitFor();
  assert.deepEqual(await user.pointsThat(", win"), ["b2"]);
  assert.deepEqual(await user.page.locator("#values .win button").allTextContents(), ["b2"]);

  await user.plays("a1");
  await user.press("Review the game");
  await user.sees("#moves .comment", "this turned a win into a draw. b2 was best.");
  assert.deepEqual(user.faults, []);
});
