// Nothing is lost: not by a slip of the hand, a second tab, damaged storage or a failed request.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { everywhere } from "./harness.js";
import { DESKTOP, START, data } from "./user.js";

const AFTER_THREE = ".../.W./.../.W..B./.../.../... b 7 8 0 2";
const ENDING = "WW./..W/.../....../.../B../B.B w 0 0 0 30";

const hasEntry = (entries, moves) => entries.some((entry) => entry.trim().endsWith(moves));

everywhere((visit, { browserName }) => {
  visit(
    "whatever replaces work can be undone and redone, also after a reload",
    DESKTOP,
    async (user, page) => {
      await user.analysesQuietly();
      await user.plays("d6 f4 b4");
      const slips = [
        () => user.pastes(ENDING),
        () => page.fill("#fen", ENDING).then(() => page.press("#fen", "Enter")),
        () => user.presses("delete"),
        () => user.setsUp("new-analysis", { game: "six" }),
      ];
      for (const slip of slips) {
        await slip();
        await user.seesNo("#moves .move:nth-of-type(3)");
        const changed = await user.position();
        await user.reloads();
        await user.presses("undo");
        await user.reaches(AFTER_THREE);
        await user.presses("redo");
        await user.reaches(changed);
        await user.presses("undo");
        await user.reaches(AFTER_THREE);
      }

      await user.presses("edit-position");
      const draft = await user.position();
      for (const slip of [() => user.pastes(ENDING), () => page.selectOption("[name=game]", "six")]) {
        await slip();
        await user.seesNo('[data-point=b4][aria-label*="white man"]');
        await user.presses("undo");
        await user.reaches(draft);
      }
    },
  );

  visit("the saved list keeps what was replaced, deleted or undone", DESKTOP, async (user, page) => {
    await user.analysesQuietly();
    await user.plays("d6 f4 b4");
    await user.presses("undo", "undo");
    await user.plays("a1");
    await user.setsUp("new-analysis");
    await page.close();

    const later = await user.opensTab();
    assert(hasEntry(await later.lists(), "d6 a1"));
    assert.equal((await later.lists("binned")).length, 1);
    await later.page.click("#saved .tool");
    await later.sees(".sheet", "Nothing yet");
    await later.presses("undo");
    await later.sees("#saved", "d6 a1");
    await later.page.click("#bin summary");
    await later.page.click("#binned .entry-button");
    await later.reaches(AFTER_THREE);
  });

  visit("an older tab does not overwrite a newer one", DESKTOP, async (user) => {
    await user.analysesQuietly();
    await user.plays("d6");
    const newer = await user.opensTab();
    await newer.plays("f4 b4");
    await newer.page.close();
    await user.presses("first");
    await user.plays("a1");
    assert(hasEntry(await user.lists(), "d6 f4 b4"));
    await user.presses("analysis-tab");
    await user.sees("#moves [aria-current]", "a1");
  });

  visit("stored state that cannot be read is set aside, and the rest opens", DESKTOP, async (user, page) => {
    const sound = JSON.parse(data("release-1.0/board.json"));
    const damaged = {
      "merels.2.work": '{"screen": "analysis", "play": nul',
      "merels.2.kept.a.b": '{"kind": "study", "nodes": [{"parent": 7}]}',
      "merels.2.preferences": "[]",
      "merels.1.play": '{"study": 5}',
    };
    await user.returnsWith({ ...sound, ...damaged });
    await user.sees("#unreadable", "set aside");
    assert.deepEqual(await user.mainLine(), ["d6", "a1", "f4"]);
    if (browserName === "chromium") {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        user.presses("download-unreadable"),
      ]);
      const items = readFileSync(await download.path(), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      assert.deepEqual(Object.fromEntries(items.map(({ key, text }) => [key, text])), damaged);
    }
    await user.presses("discard-unreadable");
    await user.seesNo("#unreadable");

    await user.returnsWith({
      ...sound,
      "merels.1.analysis": sound["merels.1.analysis"].replaceAll("b4", "d6"),
    });
    await user.sees("#notice", /damaged.*'d6' at ply 2/);
    await user.sees("#unreadable");
    await user.plays("g7");
  });

  visit("a full storage is reported, and made up for once there is room", DESKTOP, async (user, page) => {
    await user.analysesQuietly();
    await page.evaluate(() => {
      for (let [size, key] = [2 ** 20, 0]; size >= 1; key++) {
        try {
          localStorage.setItem(`other ${key}`, "x".repeat(size));
        } catch {
          size /= 4;
        }
      }
    });
    await user.plays("d6");
    await user.sees("#unsaved");
    await page.evaluate(() => localStorage.removeItem("other 0"));
    assert(hasEntry(await user.lists(), "d6"));
    await user.seesNo("#unsaved");
  });

  visit("what release 1.0 stored comes back", DESKTOP, async (user, page) => {
    await user.returnsWith(JSON.parse(data("release-1.0/board.json")));
    await user.reloads();
    await user.sees(".variation [aria-current]", "b4");
    await user.sees("#moves .comment", "first");
    await user.sees("#bottom-player", "Ada");
    assert.deepEqual(await user.mainLine(), ["d6", "a1", "f4"]);
    assert.equal(await page.locator("#moves .score").count(), 3);
    assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark");
    await user.presses("play-tab");
    await user.sees("#status", "You lose: White resigned");
    assert.deepEqual(await user.mainLine(), ["d2", "d7"]);
    await user.presses("editor-tab");
    await user.reaches("W../.../.../....../.../.../... w 8 9 0 1");
    assert.equal((await user.lists()).length, 3);

    const other = Object.entries(JSON.parse(data("board-v1.json")));
    await user.returnsWith(Object.fromEntries(other.map(([key, value]) => [key, JSON.stringify(value)])));
    await user.sees("#moves .comment", "Mistake. b4 was best.");
    assert.deepEqual(await user.mainLine(), ["d6", "a1?"]);
    await user.presses("play-tab");
    await user.sees("#status", "Draw: by agreement");
  });

  visit("what version 2 of the storage holds comes back", DESKTOP, async (user) => {
    const stored = JSON.parse(data("board-v2.json"));
    await user.returnsWith(stored.localStorage, stored.collections);
    await user.sees("#moves .comment", "first");
    await user.sees(".variation .move", "f4");
    await user.sees(".lesson", "close a mill with b2x");
    await user.presses("play-tab");
    await user.sees("#status", "Black wins: White resigned");
    await user.sees("#bottom-player .clock", "5:0");
    await user.presses("puzzles-tab");
    await user.sees("#status", "hold the draw");
    await user.presses("editor-tab");
    await user.reaches("W../.../.../....../.../.../... w 8 9 0 1");
    await user.presses("library-tab");
    await user.sees("#games", "Bert – Ada 0-1");
    await user.presses("close-collection");
    assert.deepEqual([(await user.lists()).length, (await user.lists("binned")).length], [4, 1]);
    await user.seesNo("#unreadable");
  });
});

everywhere((visit) => {
  visit("a request that fails can be tried again", DESKTOP, async (user, page, host) => {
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

    await outage("position", () => user.point("d6").click());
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
}, "served");
