// The analysis board, the editor, and what goes in and out of them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { deflateSync, inflateSync } from "node:zlib";
import { suite, visit } from "./harness.js";
import { BINARY } from "./launch.js";
import { START, data } from "./user.js";

const MOVES = data("game.pgn").match(/\b[a-g][1-7]([-x][a-g][1-7])*/g);
const FINAL = "..B/WWW/.../.W.BW./.W./W.W/.W. b 0 0 0 14";

suite("analysis", () => {
  visit(
    "a pasted game is reviewed, and keeps its marks through export and import",
    {},
    async (user, { page }) => {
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
      assert.equal(await page.locator("#review, #review-progress").count(), 0);
      assert.equal(await page.locator(".lesson").count(), mistakes);
    },
  );

  visit(
    "Promote and Delete leave a game as it was played, and go on in a copy",
    {},
    async (user, { page }) => {
      await user.analysesQuietly();
      await user.imports('[White "Ada"]\n1. d6 f4 ({or} 1... g4 {mine}) 2. b4 0-1');
      await user.seesNo("#review-progress");
      const played = await user.shares();
      await user.clicks(".variation .move");
      await user.presses("promote");
      await user.sees("#notice", "stays as it was played");
      await user.writes("notes", "the main line now");
      assert.match(
        await user.shares(),
        /White "\?"[^]*\{or\}\sg4\s\{the\smain\sline\snow\}\s\(1\.\.\.\sf4[^]*\*\s*$/,
      );

      await user.opensSaved("Ada");
      await user.presses("delete");
      assert.deepEqual([await user.moves(), await page.locator(".result").count()], [["d6", "f4"], 0]);
      await user.presses("undo-notice");
      assert.equal(await user.shares(), played);

      await user.plays("a1 g7");
      assert.deepEqual(await user.moves(), ["d6", "f4", "b4"]);
      assert.match(await user.shares(), /\(2\.\sb4\sa1\s3\.\sg7\)[^]*0-1/);
    },
  );

  visit("a review and its lessons change no move and no mark of the author's", {}, async (user, { page }) => {
    const played = ["d2", "d6", "f2", "a7"];
    await user.analysesQuietly();
    await user.imports(
      // The opening book, which holds these moves sound, is only for the usual rules.
      '[NoProgressPlies "90"]\n\n1. d2!! d6? 2. f2 a7!? {my novelty [%eval 1.5]}',
    );
    await user.seesNo("#review-progress");
    const marked = await user.mainLine();
    assert.match(marked.join(), /^d2!!( \?!)?,d6\?( \?!)?,f2[?!]*,a7!\? \?/);
    for (let again = 0; again < 2; again++) {
      await user.clicks(page.locator(".refutation").last().locator("button").first());
      await user.sees(".variation [aria-current]", "b2x");
      assert.equal(await page.locator(".variation").count(), 1);
    }
    assert.deepEqual(await user.mainLine(), marked);
    await user.imports(await user.shares());
    assert.deepEqual(await user.mainLine(), marked);
    assert.match(await user.shares(), /\{my\snovelty\s\[%eval\s1\.5\]\}/);

    const annotated = execFileSync(BINARY, ["analyse", "--depth=4", "--men=8", "--format=pgn", "-"], {
      input: played.join(" "),
      stdio: "pipe",
    });
    await user.imports(String(annotated));
    assert.deepEqual(await user.moves(), played);
    await user.sees(".lesson .refutation", "b2x");
    await user.imports("1. d2 d6 2. f2 a7? (2... a7! 3. b2xd6) *");
    assert.deepEqual(await user.moves(), played);
    await user.sees("#moves > .move", /a7\?/);
    await user.presses("delete");
    assert.deepEqual(await user.moves(), played.slice(0, -1));
  });

  visit("a bad game costs no other, and Latin-1 is read", {}, async (user) => {
    await user.analysesQuietly();
    await user.presses("import");
    await user.picks("#import-file", Buffer.from('1. d6 d6 *\n\n[White "Müller"]\n1. d6 f4 *\n', "latin1"));
    await user.sees("#notice.problem", /Left out, line 1: Black's move 1, 'd6'/);
    await user.sees("#bottom-player .name", "Müller");
  });

  visit("a click on an engine's line counts, however long the press", {}, async (user, { page }) => {
    await user.presses("analysis-tab");
    const first = page.locator("#lines li:nth-child(3) button").first();
    await first.hover();
    await page.mouse.down();
    const shown = await first.textContent();
    await page.waitForTimeout(500);
    await page.mouse.up();
    await user.sees("#moves .move", shown.replace("1.", "").trim());
  });

  visit("an import has its own rules, and is never cut short", {}, async (user, { page }) => {
    await user.analysesQuietly();
    await user.setsUp("new-analysis", { capture_per_mill: "true" });
    await user.pastes("1. d6 f4 2. b4 g4 3. e4\nff6");
    await user.sees("dialog #notice", /line 2.*ff6/);
    assert.match(await page.inputValue("#import-text"), /ff6$/);
    await user.presses("close-dialog");
    await user.imports("1. d6 f4");
    await user.presses("import");
    assert.equal(await page.inputValue("#import-text"), "");
    await user.presses("close-dialog");
    assert.doesNotMatch(await user.shares(), /CapturePerMill/);
    await user.imports("1. d6 f4", "six");
    await user.reaches(".W./.../...B/.../... w 5 5 0 2");
  });

  visit("a game past the board's limit is refused", {}, async (user) => {
    const tags = '[Repetitions "0"]\n[NoProgressPlies "0"]\n[FEN "WW./..W/W../....../B../B../B.B w 0 0"]\n';
    await user.pastes(tags + "a7-a4 a1-d1 a4-a7 d1-a1 ".repeat(1251));
    await user.sees("#notice", "up to 5000 plies");
  });

  visit("rule options reach the board", {}, async (user) => {
    await user.analysesQuietly();
    await user.imports('[RuleSet "gar"]\n[FEN "WWW/W.W/.../B....B/BB./.../B.B w 0 0"]\n1. d7-d6xa1 g1-d1');
    await user.reaches("W.W/WWW/.../B....B/BB./.../.B. w 0 0 1 2 ban=d6-d7");
    await user.clicks(user.point("d6"));
    assert.deepEqual(await user.pointsThat("legal"), ["d5"]);

    await user.imports('[CapturePerMill "true"]\na7 b6 d7 d2 g4 f4 g1 c3', "nine");
    await user.reaches("WW./B../.../....BW/B../.B./..W w 5 5 0 5");
    await user.plays("g7xf4xb6");
    assert.deepEqual(await user.pointsThat("black man"), ["c3", "d2"]);
  });

  visit("a link carries a game or a position with its rules", {}, async (user, { page }) => {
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
    await user.sees("#notice", /This link cannot be opened.*d6/);
    await user.reaches(fen);
  });

  visit(
    "a link holds the whole study, also when it is pasted",
    { isShort: true },
    async (user, { stranger }) => {
      await user.analysesQuietly();
      await user.imports(
        '[White "Ada"]\n[Event "Final"]\n{Round 1} 1. d2!! d6 (1... f4 {größer}) 2. f2 a7 1-0',
      );
      await user.seesNo("#review-progress");
      await user.writes("rename", "Our final");
      await user.clicks(".variation .move");
      const [link, pgn] = [await user.shares("game-link"), await user.shares()];
      const friend = await (await stranger()).arrives(new URL(link).hash);
      await friend.analysesQuietly();
      for (const opens of [() => {}, () => friend.pastes(link), () => friend.imports(` ${link}\n`)]) {
        await opens();
        await friend.sees("#game-title", "Our final");
        await friend.sees(".variation [aria-current]", "f4");
        assert.equal(await friend.shares(), pgn);
        await friend.setsUp("new-analysis");
      }
    },
  );

  visit("links of both versions open, and a damaged one says so", {}, async (user) => {
    const [first, second] = data("board-links.txt").trim().split("\n");
    await user.pastes(first);
    await user.reaches(".../.W./.../....B./.../.../... w 11 11 0 2");
    assert.deepEqual(await user.mainLine(), ["d6", "f4", "b4"]);
    await user.pastes(second);
    await user.sees("#game-title", "Our final");
    await user.sees(".variation .comment", "größer");
    await user.sees(".lesson", "closes a mill with b2x");
    await user.sees(".result", "1-0");
    const packed = (json) => `#v=2&study=${deflateSync(json).toString("base64url")}`;
    const study = String(inflateSync(Buffer.from(second.split("study=")[1], "base64url")));
    for (const [link, cause] of [
      [second.slice(0, -9), "cut short"],
      [second.replace("v=2", "v=3"), "later version"],
      [packed(study + " ".repeat(2 ** 25)), "cut short"],
      [packed(study.replace('"move":"f4"', '"move":"d2"')), /cannot be opened.*d2/],
    ]) {
      await user.pastes(link);
      await user.sees("dialog #notice", cause);
      await user.presses("close-dialog");
    }
    assert.equal((await user.lists()).length, 2);
  });

  visit("markup in a record stays text", {}, async (user, { page }) => {
    await user.analysesQuietly();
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
    await user.triesImport(`[Variant "${markup}"] 1. d6`);
    await user.sees("#notice", "<img");
    assert.equal(await page.locator("main img, main b, dialog img, dialog b").count(), 0);
  });

  visit("the editor's men come from the hand and go back to it", {}, async (user, { page }) => {
    await user.presses("editor-tab");
    await user.clicks(user.point("a7"));
    await user.reaches("W../.../.../....../.../.../... w 8 9 0 1");
    await user.clicks(user.point("a7"));
    await user.reaches(START);

    await user.clicks(user.point("a7"));
    await page.selectOption("[name=game]", "twelve");
    await user.reaches("W../.../.../....../.../.../... w 11 12 0 1");
    await page.selectOption("[name=game]", "nine");
    await user.reaches("W../.../.../....../.../.../... w 8 9 0 1");

    await page.selectOption("[name=white]", "9");
    await page.evaluate(() => document.querySelector("#editor-analyse").click());
    await user.sees("#editor-problem", "This cannot stand");
    assert(await page.isDisabled("#editor-analyse"));
  });

  visit(
    "a position from the editor is played, and a losing engine takes a draw",
    {},
    async (user, { page }) => {
      await user.presses("editor-tab", "editor-clear");
      await user.sees("#editor-problem", "fewer than three men");
      for (const name of ["a7", "d7", "e5"]) await user.clicks(user.point(name));
      await user.clicks(page.getByText("Black man"));
      for (const name of ["a1", "b2", "g1", "g4", "g4"]) await user.clicks(user.point(name));
      await user.drags(user.point("e5"), user.point("f6"));
      await user.reaches("WW./..W/.../....../.../B../B.B w 0 0 0 1");

      await user.setsUp("editor-play");
      await user.sees("#status", "White to move");
      await user.presses("offer-draw", "confirm");
      await user.sees("#status", "Draw: by agreement");
    },
  );

  visit(
    "the position field needs no Enter, and Copy gives the board with its rules",
    { needs: ["chromium"] },
    async (user, { page }) => {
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
