// Nothing is lost: not by a slip of the hand, a second tab or a failed request.

import assert from "node:assert/strict";
import { suite, visit } from "./harness.js";
import { START } from "./user.js";

const AFTER_THREE = ".../.W./.../.W..B./.../.../... b 7 8 0 2";
const ENDING = "WW./..W/.../....../.../B../B.B w 0 0 0 30";

/** The moves at the end of each entry of a list. */
const openings = (entries) => entries.map((entry) => entry.split(" · ").at(-1)).sort();

suite("work", () => {
  visit("undo stays in its document, and outlasts a reload", { isShort: true }, async (user, { page }) => {
    await user.analysesQuietly();
    await user.plays("d6 f4 b4");
    await user.presses("editor-tab");
    await user.plays("a1");
    await user.reloads();
    await user.presses("undo");
    await user.reaches(START);
    assert(await page.isDisabled("#undo"));
    await user.presses("analysis-tab");
    await user.reaches(AFTER_THREE);
    await user.presses("delete");
    await user.sees("#notice", "Deleted from b4 on");
    await user.presses("undo-notice");
    await user.reaches(AFTER_THREE);
    await user.reloads();
    await user.presses("redo");
    assert.deepEqual(await user.mainLine(), ["d6", "f4"]);
  });

  visit("Undo leads back to a document that another has replaced", {}, async (user, { page }) => {
    await user.analysesQuietly();
    await user.plays("d6 f4 b4");
    const undoes = async (slip, fen) => {
      await slip();
      await user.seesNo('[data-point=b4][aria-label*="white man"]');
      await page.locator("#undo").press("Control+z");
      await user.reaches(fen);
    };
    await undoes(() => user.pastes(ENDING), AFTER_THREE);
    await undoes(() => page.fill("#fen", ENDING).then(() => page.press("#fen", "Enter")), AFTER_THREE);
    await undoes(() => user.setsUp("new-analysis", { game: "six" }), AFTER_THREE);
    await user.presses("edit-position");
    const draft = await user.position();
    await undoes(() => user.pastes(ENDING), draft);
    await undoes(() => page.selectOption("[name=game]", "six"), draft);
    await undoes(() => user.presses("editor-start"), draft);
  });

  visit("undo never reaches what another tab has done", { isShort: true }, async (user, { page }) => {
    await user.analysesQuietly();
    await user.plays("d6");
    const other = await user.opensTab();
    assert(await other.page.isDisabled("#undo"));
    await other.plays("f4 b4");
    await other.writes("notes", "mine");
    await user.sees("#moves .comment", "mine");
    assert(await page.isDisabled("#undo"));
    await user.plays("a1");
    await user.presses("undo");
    await user.reloads();
    assert(await page.isDisabled("#undo"));
    await other.reaches(AFTER_THREE);
    await other.sees("#moves .comment", "mine");
  });

  visit("two tabs that change one study at once keep both versions", {}, async (user, { page }) => {
    await user.analysesQuietly();
    await user.plays("d6");
    const other = await user.opensTab();
    await page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
    await user.plays("f4");
    await other.plays("a1");
    await other.sees("#notice", "Both versions");
    await other.plays("g7");
    await other.presses("undo", "undo");
    assert.deepEqual(await other.mainLine(), ["d6"]);
    assert.deepEqual(openings(await other.lists()), ["d6", "d6 f4"]);
  });

  visit("the bin gives back what was deleted or undone, beside what is there", {}, async (user, { page }) => {
    await user.analysesQuietly();
    await user.plays("d6 f4 b4");
    await user.presses("undo", "undo");
    await user.plays("a1");
    assert.deepEqual(openings(await user.lists()), ["d6 a1"]);
    await user.clicks("#saved [id^=delete]");
    await user.sees(".sheet", "Nothing yet");
    await user.presses("undo-notice");
    await user.sees("#saved", "d6 a1");
    await user.opensSaved("earlier version", "binned");
    await user.reaches(AFTER_THREE);
    assert.deepEqual(openings(await user.lists()), ["d6 a1", "d6 f4 b4"]);
    assert.deepEqual(await user.lists("binned"), []);

    await user.clicks("#saved [id^=delete]");
    await user.clicks("#bin summary");
    await user.presses("empty-bin", "close-dialog");
    assert.equal((await user.lists("binned")).length, 1);
    await user.presses("empty-bin", "confirm");
    await user.reloads();
    assert.deepEqual([openings(await user.lists()), await page.locator("#bin").count()], [["d6 a1"], 0]);
  });

  visit(
    "a game and a position can be named, and a study shows where it starts",
    {},
    async (user, { page }) => {
      await user.writes("rename", "Against Merels");
      await user.presses("editor-tab");
      await user.plays("a7");
      await user.presses("editor-analyse");
      await user.sees("#engine-switch");
      await user.presses("editor-tab");
      await user.writes("rename", "One man");
      await user.sees("#game-title", "One man");
      const [position, study, game] = await user.lists();
      assert.match(
        `${position}|${study}|${game}`,
        /^One man .*\|Study .* W\.\.\/.* w 8 9 0 1\|Against Merels /,
      );
      await user.writes(await page.locator("[id^=rename-]").nth(1).getAttribute("id"), "Corner");
      await user.reloads();
      await user.sees("#saved li", "Corner");
    },
  );

  visit("a request that fails can be tried again", { needs: ["served"] }, async (user, { page, host }) => {
    const outage = async (route, cause) => {
      host.fails = (url) => url.endsWith(route);
      await cause();
      await user.sees("#failure");
      host.fails = () => false;
    };
    host.fails = (url) => url.endsWith("store.js");
    await page.reload();
    await user.seesNo("nav");
    await outage("setup", () => user.presses("reload"));
    await user.presses("retry");
    await user.reaches(START);

    await outage("position", () => user.clicks(user.point("d6")));
    await outage("search", () => user.presses("retry").then(() => user.sees("#status", "thinking")));
    await user.presses("retry");
    await user.sees("#moves > .move:nth-of-type(2)");

    await user.presses("new-game");
    await user.fillsIn({ game: "six", level: "7" });
    await outage("position", () => user.presses("confirm"));
    await user.presses("close-dialog", "new-game");
    assert.equal(await page.inputValue("[name=level]"), "2");
    await user.sees("#top-player", "level 2");
  });
});
