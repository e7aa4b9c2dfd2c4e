// The analysis board, the editor, and what goes in and out of them.

import assert from "node:assert/strict";
import { everywhere } from "./harness.js";
import { DESKTOP, START, data } from "./user.js";

const MOVES = data("game.pgn").match(/\b[a-g][1-7]([-x][a-g][1-7])*/g);
const FINAL = "..B/WWW/.../.W.BW./.W./W.W/.W. b 0 0 0 14";

everywhere((visit, { browserName }) => {
  visit(
    "a pasted game is reviewed, and keeps its marks through export and import",
    DESKTOP,
    async (user, page) => {
      await user.pastes(`Last night's game\r\n${MOVES.join(" ").toUpperCase()}`);
      await user.reaches(FINAL);
      await user.seesNo("#review-progress");
      assert.equal(await page.locator("#moves .score").count(), MOVES.length);
      const marked = await user.mainLine();
      const mistakes = marked.filter((move) => move.includes("?")).length;
      assert(mistakes > 0);
      assert.equal(await page.locator("#graph .dot").count(), mistakes);
      const { x, y } = await page.locator("#graph .dot").first().boundingBox();
      await page.mouse.click(x + 2, y + 16);
      await user.sees(
        "#moves [aria-current]",
        marked.find((move) => move.includes("?")),
      );

      await page.keyboard.press("End");
      await page.keyboard.press("ArrowLeft");
      await user.sees("#score", "#1");
      assert.match(await page.getAttribute(".suggestion.best", "data-move"), /x/);

      await user.imports(await user.shares());
      await user.reaches(FINAL);
      assert.deepEqual(await user.mainLine(), marked);
      assert.equal(await page.locator("#graph .dot").count(), mistakes);
      assert.equal(await page.locator("#review, #review-progress, .lesson").count(), 0);
    },
  );

  visit("variations keep their place, and the game its result", DESKTOP, async (user) => {
    await user.analysesQuietly();
    await user.imports("1. d6 {[%eval 0]} f4 (1... f4 2. g4 {mine}) 2. b4 0-1");
    assert.deepEqual(await user.mainLine(), ["d6", "f4", "b4"]);
    await user.page.click(".variation .move");
    await user.presses("promote", "notes");
    await user.page.fill("#comment", "the main line now");
    await user.presses("confirm");
    assert.match(await user.shares(), /f4\s2\. g4\s\{the main line now\}\s\(2\. b4\)\s0-1/);
  });

  visit("a click on an engine's line counts, however long the press", DESKTOP, async (user, page) => {
    await user.presses("analysis-tab");
    const first = page.locator("#lines li:nth-child(3) button").first();
    await first.hover();
    await page.mouse.down();
    const shown = await first.textContent();
    await page.waitForTimeout(500);
    await page.mouse.up();
    await user.sees("#moves .move", shown.replace("1.", "").trim());
  });

  visit("an import has its own rules, and is never cut short", DESKTOP, async (user, page) => {
    await user.analysesQuietly();
    await user.setsUp("new-analysis", { capture_per_mill: "true" });
    await user.pastes("1. d6 f4 2. b4 g4 3. e4\nff6");
    await user.sees("dialog #notice", /line 2.*ff6/);
    assert.match(await page.inputValue("#import-text"), /ff6$/);
    await user.presses("close-dialog");
    await user.imports("1. d6 f4");
    assert.doesNotMatch(await user.shares(), /CapturePerMill/);
    await user.imports("1. d6 f4", "six");
    await user.reaches(".W./.../...B/.../... w 5 5 0 2");
  });

  visit("a game past the board's limit is refused", DESKTOP, async (user) => {
    const tags = '[Repetitions "0"]\n[NoProgressPlies "0"]\n[FEN "WW./..W/W../....../B../B../B.B w 0 0"]\n';
    await user.pastes(tags + "a7-a4 a1-d1 a4-a7 d1-a1 ".repeat(1251));
    await user.sees("#notice", "up to 5000 plies");
  });

  visit("rule options reach the board", DESKTOP, async (user) => {
    await user.analysesQuietly();
    await user.imports('[RuleSet "gar"]\n[FEN "WWW/W.W/.../B....B/BB./.../B.B w 0 0"]\n1. d7-d6xa1 g1-d1');
    await user.reaches("W.W/WWW/.../B....B/BB./.../.B. w 0 0 1 2 ban=d6-d7");
    await user.point("d6").click();
    assert.deepEqual(await user.pointsThat("legal"), ["d5"]);

    await user.imports('[CapturePerMill "true"]\na7 b6 d7 d2 g4 f4 g1 c3', "nine");
    await user.reaches("WW./B../.../....BW/B../.B./..W w 5 5 0 5");
    await user.plays("g7xf4xb6");
    assert.deepEqual(await user.pointsThat("black man"), ["c3", "d2"]);
  });

  visit("a link carries a game or a position with its rules", DESKTOP, async (user, page) => {
    await user.analysesQuietly();
    await user.setsUp("new-analysis", { game: "gar", endgame_plies: "0" });
    await user.plays("d6 f4 b4");
    await user.presses("previous");
    const fen = ".../.W./.../....B./.../.../... w 11 11 0 2";
    await user.reaches(fen);
    for (const [field, moves] of [
      ["game-link", ["d6", "f4", "b4"]],
      ["position-link", []],
    ]) {
      const friend = await user.opensTab(new URL(await user.shares(field)).hash);
      await friend.page.waitForFunction(() => !location.hash);
      await friend.reaches(fen);
      assert.deepEqual(await friend.mainLine(), moves);
      await friend.sees("#facts", /Morabaraba[^]*Idle plies with three men: 0/);
      await friend.page.close();
    }
    await page.evaluate(() => (location.hash = "#variant=nine&moves=d6,d6"));
    await user.sees("#notice", /This link cannot be opened.*'d6' at ply 2/);
    await user.reaches(fen);
  });

  visit("markup in a record stays text", DESKTOP, async (user, page) => {
    const markup = "<img src=x onerror=alert(1)><b>bold</b>";
    const game = `[White "${markup}"]\n[Event "${markup}"]\n1. d6 {${markup}} f4 *\n\n`;
    await user.imports(game);
    for (const place of ["#bottom-player .name", "#tags dd", "#moves .comment", "#tallies .name"]) {
      await user.sees(place, markup);
    }
    assert((await user.shares()).includes(`[White "${markup}"]`));
    assert((await user.lists())[0].includes(markup));
    await user.imports(game + game);
    await user.sees("#players", markup);
    await user.triesImport(`1. d6 ${markup}`);
    await user.sees("#notice", "move '<img' at ply 2");
    assert.equal(await page.locator("main img, main b, dialog img, dialog b").count(), 0);
  });

  visit("the editor's men come from the hand and go back to it", DESKTOP, async (user, page) => {
    await user.presses("editor-tab");
    await user.point("a7").click();
    await user.reaches("W../.../.../....../.../.../... w 8 9 0 1");
    await user.point("a7").click();
    await user.reaches(START);

    await user.point("a7").click();
    await page.selectOption("[name=white]", "9");
    await page.evaluate(() => document.querySelector("#editor-analyse").click());
    await user.sees("#editor-problem", "This cannot stand");
    assert(await page.isDisabled("#editor-analyse"));
  });

  visit(
    "a position from the editor is played, and a losing engine takes a draw",
    DESKTOP,
    async (user, page) => {
      await user.presses("editor-tab", "editor-clear");
      await user.sees("#editor-problem", "fewer than three men");
      for (const name of ["a7", "d7", "e5"]) await user.point(name).click();
      await page.getByText("Black man").click();
      for (const name of ["a1", "b2", "g1", "g4", "g4"]) await user.point(name).click();
      await user.drags(user.point("e5"), user.point("f6"));
      await user.reaches("WW./..W/.../....../.../B../B.B w 0 0 0 1");

      await user.setsUp("editor-play");
      await user.sees("#status", "White to move");
      await user.presses("offer-draw");
      await user.sees("#status", "Draw: by agreement");
    },
  );

  if (browserName !== "chromium") return;

  visit(
    "the position field needs no Enter, and Copy gives the board with its rules",
    DESKTOP,
    async (user, page) => {
      await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      await user.analysesQuietly();
      await user.setsUp("new-analysis", { game: "twelve" });
      const fen = "W../.../.../....../.../.../... b 11 12 0 1";
      await page.fill("#fen", fen);
      await page.keyboard.press("Tab");
      await user.sees("#status", "Black to place");
      await page.fill("#fen", "WWW/nonsense");
      await page.keyboard.press("Enter");
      await user.sees("#notice.problem");
      await user.presses("fen-copy");
      await user.sees("#notice", "Copied");

      await user.setsUp("new-analysis", { game: "six" });
      await page.keyboard.press("ControlOrMeta+v");
      await user.reaches(fen);
      await user.sees("#game-title", "Twelve Men's Morris");
    },
  );
});
