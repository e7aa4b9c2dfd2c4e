// Games against the engine, and between two people.

import assert from "node:assert/strict";
import { suite, visit } from "./harness.js";
import { touch } from "./touch.js";
import { PHONE, START, data } from "./user.js";

const MOVES = data("game.pgn").match(/\b[a-g][1-7]([-x][a-g][1-7])*/g);
const TWO_PEOPLE = { kind: "person" };
const QUICK_AND_STRONG = { level: "8", movetime: "100" };

const TIMED = { needs: ["served", "chromium"] };

/** Black is to move, and has used a minute and a half of three. */
async function startsTimedGame(user) {
  await user.page.clock.install();
  await user.setsUp("new-game", { ...TWO_PEOPLE, clock: "3+2" });
  await user.plays("d6");
  await user.sees("#bottom-player .clock", "3:02");
  await user.page.clock.fastForward("01:30");
  await user.sees("#top-player .clock.running", /^1:/);
}

suite("play", () => {
  visit("two people play a whole game by click and drag, with its cues", {}, async (user, { page }) => {
    await user.setsUp("new-game", TWO_PEOPLE);
    await page.evaluate(() => {
      const status = document.querySelector("#status");
      window.prompts = [];
      new MutationObserver(() => window.prompts.push(status.textContent)).observe(status, {
        subtree: true,
        characterData: true,
      });
    });
    for (const [ply, move] of MOVES.entries()) {
      if (move === "f6xb2") {
        await user.clicks(user.point("f6"));
        await user.sees("#status", "Mill! Take a black man");
        assert.deepEqual(await user.pointsThat("can be taken"), ["a1", "b2", "d5", "d7", "g4"]);
        await page.keyboard.press("Escape");
      } else if (move === "a1-d7") {
        await user.sees("#cue", "Black may fly");
        await user.sees("#top-player", "flying");
        await user.clicks(user.point("a1"));
        assert.deepEqual(await user.pointsThat("legal"), await user.pointsThat("empty"));
        await page.keyboard.press("Escape");
      }
      await user.plays(move, ply % 3 ? "click" : "drag");
      if (move === "f6xb2") await user.sees("#cue", "White closed a mill.");
    }
    await user.sees("#status", "White wins: Black is down to two men");
    assert.deepEqual(await user.mainLine(), MOVES);
    const mills = await page.evaluate(() => window.prompts.filter((text) => text.includes("Mill!")).length);
    assert.equal(mills, MOVES.filter((move) => move.includes("x")).length + 1);
    assert.match(await user.shares(), /a4-b4xd7 1-0/);
  });

  visit(
    "hints beat the engine on a phone, and the rematch changes colours",
    { device: PHONE, isShort: true },
    async (user, { page }) => {
      await user.setsUp("new-game", { game: "three", ...QUICK_AND_STRONG });
      await user.reaches(".../.../... w 3 3 0 1");
      while (!(await page.textContent("#status")).includes("win")) {
        await user.taps("#hint");
        await user.plays(await page.getAttribute(".suggestion.hint", "data-move"), "tap");
        await user.sees("#status", /White to|You win/);
      }
      await user.sees("#status", "You win: three in a line");
      await user.taps("#rematch");
      await user.sees("#status", "Black to place");
      assert.match(await user.shares(), /\[Black "You"\]/);
    },
  );

  visit("take back, a refused draw and resigning, across reloads", {}, async (user) => {
    await user.setsUp("new-game", { game: "lasker", ...QUICK_AND_STRONG, capture_per_mill: "true" });
    await user.sees("#changed-options", "A man for each mill: Yes");
    await user.plays("d6");
    await user.reloads();
    await user.sees("#moves > .move:nth-of-type(2)");
    await user.sees("#status", "White to place or move");
    await user.presses("offer-draw", "confirm");
    await user.sees("#notice", "declines the draw");
    await user.presses("resign", "confirm");
    await user.reloads();
    await user.sees("#status", "You lose: White resigned");
    assert.match(await user.shares(), /"0-1"[^]*Lasker Morris[^]*CapturePerMill "true"[^]*1\. d6 \w\w 0-1/);

    await user.presses("take-back");
    await user.sees("#status", "White to place or move");
    await user.presses("take-back");
    await user.reaches(".../.../.../....../.../.../... w 10 10 0 1");
  });

  visit("a draw that is offered while the engine thinks gets its answer", {}, async (user) => {
    await user.setsUp("new-game", { level: "8", movetime: "1000" });
    await user.plays("d6");
    await user.presses("offer-draw", "confirm");
    await user.sees("#notice", "declines the draw");
    await user.sees("#moves > .move:nth-of-type(2)");
  });

  visit("reload, hint and take back between a mill and its capture", {}, async (user, { page }) => {
    await user.setsUp("new-game", TWO_PEOPLE);
    await user.plays("a7 b6 d7 d2");
    await user.clicks(user.point("g7"));
    await user.reloads();
    await user.sees("#status", "Mill! Take a black man");
    await user.presses("hint");
    assert.match(await page.getAttribute(".suggestion.hint", "data-move"), /^g7x(b6|d2)$/);
    await user.presses("take-back");
    await user.sees("#status", "White to place");
    assert.deepEqual(await user.mainLine(), ["a7", "b6", "d7", "d2"]);
  });

  visit("a draw by repetition or by the counter is announced", {}, async (user) => {
    await user.analysesQuietly();
    await user.imports("WW./..W/W../....../B../B../B.B w 0 0 0 20");
    await user.plays("a7-a4 a1-d1 a4-a7 d1-a1");
    await user.sees("#cue", "If this position comes again, it is a draw.");
    await user.imports("WW./..W/W../....../B../B../B.B w 0 0 94 70");
    await user.sees("#cue", "A draw in 6 turns");
  });

  visit("rule sets have names, and changed options never carry over unseen", {}, async (user) => {
    await user.setsUp("new-game", { game: "gar", ...TWO_PEOPLE, endgame_plies: "30" });
    await user.sees("#game-title", "Morabaraba");
    await user.clicks("#rules summary");
    await user.sees("#rules", /may not go straight back[^]*30 such turns/);
    assert.match(await user.shares(), /MillReturn "forbidden"]\n\[EndgamePlies "30"]\n\[RuleSet "gar"]/);

    await user.presses("new-game");
    await user.sees("#setup-changed", "Idle plies with three men: 30");
    await user.fillsIn({ game: "wmd" });
    await user.seesNo("#setup-changed");
    await user.presses("confirm");
    await user.reaches(START);
    await user.sees("#rules", "after 40 turns");
    assert.doesNotMatch(await user.shares(), /MillReturn|EndgamePlies/);
  });

  visit(
    "the keyboard alone makes moves, and they are announced",
    { isShort: true },
    async (user, { page }) => {
      await user.analysesQuietly();
      await page.focus("#menu");
      for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
      await user.sees("#announcer", "White places on d6.");
      assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "d6, white man");
      await page.keyboard.press("m");
      await page.keyboard.type("F4");
      await page.keyboard.press("Enter");
      await user.reaches(".../.W./.../....B./.../.../... w 8 8 0 2");
      await page.focus("#menu");
      await page.keyboard.press("Control+z");
      await user.reaches(".../.W./.../....../.../.../... b 8 9 0 1");
    },
  );

  visit("the page speaks German", {}, async (user, { page }) => {
    await user.presses("menu");
    await page.selectOption("[name=language]", "de");
    await user.reloads();
    await user.sees("#status", "Weiß setzt");
    assert.equal(await page.getAttribute("html", "lang"), "de");
    await user.presses("resign", "confirm");
    await user.sees("#status", "Du verlierst: Weiß hat aufgegeben");
  });

  visit("a finger drags a man", { device: PHONE, isShort: true }, async (user) => {
    await user.analysesQuietly();
    await user.imports("WW./..W/W../....../B../B../B.B w 0 0 0 20");
    await user.sees("#status", "White to move");
    await touch(["a7", "b6", "a4"].map((name) => user.point(name)));
    await user.sees("#moves .move", "a7-a4");
  });

  visit("the clocks run, outlast a reload, and end the game", TIMED, async (user, { page }) => {
    await startsTimedGame(user);
    await user.reloads();
    await user.sees("#top-player .clock.running", /^[01]:/);
    await page.clock.fastForward("01:31");
    await user.sees("#status", "White wins: Black ran out of time");
    await user.sees("#top-player .clock", "0:00");
  });

  visit("nothing gives back the time that has been used", TIMED, async (user) => {
    await startsTimedGame(user);
    const hasNoMore = () => user.sees("#top-player .clock.running", /^(0:|1:[0-2]|1:30)/);
    await user.presses("resign", "confirm", "take-back");
    await hasNoMore();
    await user.plays("f4");
    await user.presses("take-back");
    await hasNoMore();
    await user.setsUp("new-game");
    await user.opensSaved("d6");
    await hasNoMore();
    await user.page.close();
    await (await user.opensTab()).sees("#top-player .clock.running", /^[01]:/);
  });

  visit("a game left open in another tab is not lost on time there", TIMED, async (forgotten, { page }) => {
    await startsTimedGame(forgotten);
    const user = await forgotten.opensTab();
    await forgotten.sees("#cue", "Another tab has this game");
    await user.position();
    await user.presses("editor-tab");
    await user.position();
    await page.clock.fastForward("10:00");
    await user.presses("play-tab");
    await user.plays("f4");
    await user.page.close();
    // To jump ahead while a request is open would make the page give it up.
    await forgotten.reaches(".../.W./.../....B./.../.../... w 8 8 0 2");
    await page.clock.fastForward("10:00");
    await forgotten.plays("b4");
    await forgotten.sees("#status", "Black to place");
    await forgotten.sees("#bottom-player .clock", /^[23]:/);
  });

  visit("the engine answers once in a game that two tabs show", {}, async (first) => {
    await first.plays("d6");
    await first.sees("#status", "White to place");
    const second = await first.opensTab();
    await second.clicks("#board .target");
    await first.sees("#moves > .move:nth-of-type(4)");
    assert.deepEqual(await first.mainLine(), await second.mainLine());
    assert.equal((await first.lists()).length, 1);
  });

  visit("the clocks run on after a hint has failed", TIMED, async (user, { page, host }) => {
    await startsTimedGame(user);
    host.fails = (url) => url.endsWith("search");
    await user.presses("hint");
    await user.sees("#failure");
    await page.clock.fastForward("00:31");
    await user.sees("#top-player .clock.running", /^0:/);
    await user.plays("f4");
    await user.seesNo("#failure");
  });

  visit("a server that hangs during the engine's move is reported", TIMED, async (user, { page, host }) => {
    await page.clock.install();
    host.fails = (url) => url.endsWith("search") && "hang";
    await user.plays("d6");
    await user.sees("#status", "thinking");
    await page.clock.fastForward("00:35");
    await user.sees("#failure", /did not answer \(nothing for 3\d seconds/);
    host.fails = () => false;
    await user.presses("retry");
    await user.sees("#moves > .move:nth-of-type(2)");
  });
});
