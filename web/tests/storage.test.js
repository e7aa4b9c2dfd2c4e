// What the browser stores: earlier versions, damage, a full or evictable storage, and backups.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { suite, visit } from "./harness.js";
import { hasStoredAll, holding, mayFillStorage, setFull, stored } from "./storage.js";
import { data } from "./user.js";

const CHROMIUM = ["chromium"];
const VERSION_1 = JSON.parse(data("release-1.0/board.json"));
const VERSION_2 = JSON.parse(data("board-v2.json"));
const withVersion2 = (more) =>
  holding({ localStorage: VERSION_2.localStorage, stores: { collections: VERSION_2.collections }, ...more });

const oldKeys = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("merels.")));

/** The samples of version 2, of version 3 and of the backup hold the same work. */
async function findsTheSample(user) {
  await user.sees("#moves .comment", "first");
  await user.sees(".variation .move", "f4");
  await user.sees(".lesson", "closes a mill with b2x");
  assert.deepEqual(await user.mainLine(), ["d2", "d6", "f2?!", "a7?"]);
  assert(!(await user.page.isChecked("#engine-switch")));
  await user.presses("play-tab");
  await user.sees("#status", "Black wins: White resigned");
  await user.sees("#bottom-player .clock", "5:0");
  await user.presses("puzzles-tab");
  await user.sees("#status", "hold the draw");
  await user.presses("editor-tab");
  await user.reaches("W../.../.../....../.../.../... w 8 9 0 1");
  await user.presses("library-tab");
  await user.sees("#games", "Bert – Ada 0-1");
  assert.deepEqual([(await user.lists()).length, (await user.lists("binned")).length], [5, 1]);
  await user.seesNo("#unreadable");
}

suite("storage", () => {
  visit(
    "version 1 opens whole",
    { prepare: holding({ localStorage: VERSION_1 }) },
    async (user, { page }) => {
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
    },
  );

  const ofATab = Object.entries(JSON.parse(data("board-v1.json"))).map(([key, value]) => [
    key,
    JSON.stringify(value),
  ]);
  const both = holding({ localStorage: VERSION_1, sessionStorage: Object.fromEntries(ofATab) });
  visit("what a tab of version 1 kept for itself opens too", { prepare: both }, async (user) => {
    await user.sees("#moves .lesson", "Mistake. b4 was best.");
    assert.deepEqual(await user.mainLine(), ["d6", "a1?"]);
    await user.presses("play-tab");
    await user.sees("#status", "Draw: by agreement");
    assert.equal((await user.lists()).length, 6);
  });

  visit("version 2 opens whole", { prepare: withVersion2(), isShort: true }, async (user, { page }) => {
    await page.waitForFunction(() => localStorage.length === 0);
    await user.reloads();
    await findsTheSample(user);
  });

  const work = JSON.parse(VERSION_2.localStorage["merels.2.work"]);
  const [[key, text]] = Object.entries(VERSION_2.localStorage).filter(([, item]) =>
    /^\{"kind.*"first"/.test(item),
  );
  const rival = text.replace('"first"', '"of another tab"').replace(work.analysis.study.revision, "other");
  const later = { ...work.analysis.study, name: "never listed", revision: "later", changed: 2e12 };
  const crowded = withVersion2({
    localStorage: { ...VERSION_2.localStorage, [key.replace(/\w+$/, "other")]: rival },
    sessionStorage: { "merels.2.work": JSON.stringify({ ...work, analysis: { study: later, cursor: 0 } }) },
  });
  const refusing = async (user) => {
    await crowded(user);
    await mayFillStorage(user);
    await setFull(user, true);
  };
  visit(
    "version 2 stays until all of it is stored, rival revisions too",
    { prepare: refusing },
    async (user, { page }) => {
      await user.sees("#unsaved");
      await user.reloads();
      await user.sees("#game-title", "never listed");
      assert.equal((await oldKeys(page)).length, Object.keys(VERSION_2.localStorage).length + 1);
      await setFull(user, false);
      await hasStoredAll(user);
      assert.deepEqual(await oldKeys(page), []);
      assert.equal((await user.lists()).length, 6);
      assert.match(JSON.stringify((await stored(user)).documents), /of another tab/);
    },
  );

  const version3 = (user) => holding({ version: 3, stores: JSON.parse(data("board-v3.json")) })(user);
  visit("version 3 opens whole", { prepare: version3 }, findsTheSample);

  const damaged = {
    "merels.2.work": '{"screen": "analysis", "play": nul',
    "merels.2.kept.a.b": '{"kind": "study", "nodes": [{"parent": 7}]}',
    "merels.2.preferences": "[]",
    "merels.1.play": '{"study": 5}',
  };
  const withDamage = holding({
    localStorage: { ...VERSION_1, ...damaged, "merels.unreadable.a": '{"key": "old", "text": "nul"}' },
    version: 3,
    stores: { documents: { c: { kind: "study" } }, settings: { desk: 7 }, collections: {} },
  });
  visit(
    "what cannot be read is set aside, and the rest opens",
    { prepare: withDamage, needs: CHROMIUM },
    async (user) => {
      await user.sees("#unreadable", "set aside");
      assert.deepEqual(await user.mainLine(), ["d6", "a1", "f4"]);
      const items = (await user.downloads("download-unreadable")).trim().split("\n").map(JSON.parse);
      assert.deepEqual(Object.fromEntries(items.map((item) => [item.key, item.text])), {
        ...damaged,
        old: "nul",
        c: '{"kind":"study"}',
      });
      await user.presses("discard-unreadable", "confirm");
      await user.reloads();
      await user.seesNo("#unreadable");
    },
  );

  const illegal = {
    ...VERSION_1,
    "merels.1.analysis": VERSION_1["merels.1.analysis"].replaceAll("b4", "d6"),
  };
  visit(
    "a stored game with an illegal move makes way",
    { prepare: holding({ localStorage: illegal }) },
    async (user) => {
      await user.sees("#notice", /damaged.*d6/);
      await user.sees("#unreadable");
      await user.plays("g7");
    },
  );

  visit(
    "with storage full, the work and the warning outlast a reload",
    { prepare: mayFillStorage },
    async (user) => {
      await user.analysesQuietly();
      await user.plays("a1");
      await user.setsUp("new-analysis");
      await hasStoredAll(user);
      await setFull(user, true);
      await user.plays("d6");
      await user.sees("#unsaved");
      await user.reloads();
      await user.sees("#unsaved");
      assert.deepEqual(await user.mainLine(), ["d6"]);

      await user.lists();
      await user.clicks("#saved li:last-child [id^=delete]");
      await user.sees("dialog", "does not go to the bin");
      await user.presses("confirm");
      while (Object.keys((await stored(user)).documents).length > 0) await user.page.waitForTimeout(100);
      await setFull(user, false);
      await hasStoredAll(user);
      assert.match((await (await user.opensTab()).lists()).join("|"), /^[^|]* d6$/);
    },
  );

  async function withQuota({ page, address }) {
    const tools = await page.context().newCDPSession(page);
    await tools.send("Storage.overrideQuotaForOrigin", {
      origin: new URL(address).origin,
      quotaSize: 200_000,
    });
  }
  visit(
    "a collection past a real quota is reported, and keeps out nothing else",
    { prepare: withQuota, needs: ["served", "chromium"] },
    async (user, { stranger }) => {
      const games = Array.from(
        { length: 300 },
        () => `1. d6 {${randomBytes(1000).toString("base64").replace(/.{50}/g, "$& ")}} *\n\n`,
      );
      await user.presses("import");
      await user.picks("#import-file", games.join(""));
      await user.sees("#unsaved");
      await user.analysesQuietly();
      await user.plays("a1");
      await user.reloads();
      await user.sees("#unsaved");
      assert.deepEqual(
        Object.values((await stored(user)).documents).map(({ kind }) => kind),
        ["study"],
      );

      const other = await (await stranger()).arrives();
      await other.restores(await user.downloads("rescue"));
      await other.sees("#notice", "2 entries added");
      await other.presses("library-tab");
      await other.sees("#collection-title", "300 games");

      await user.lists();
      await user.clicks("#saved li:last-child [id^=delete]");
      await user.presses("confirm");
      await user.seesNo("#unsaved");
    },
  );

  const answersAsTold = ({ page }) =>
    page.context().addInitScript(() => {
      StorageManager.prototype.persist = async () => {
        window.hasAsked = true;
        return Boolean(window.promises);
      };
    });
  visit(
    "the page asks for persistent storage, and warns until it gets it",
    { prepare: answersAsTold },
    async (user, { page }) => {
      assert.equal(await page.locator("#evictable").count(), 0);
      await user.plays("d6");
      await page.waitForFunction(() => window.hasAsked);
      await user.reloads();
      await user.presses("advice");
      await user.sees("#evictable", "Safari");
      await user.presses("persist");
      await user.sees("#notice", "no promise");
      await page.evaluate(() => (window.promises = true));
      await user.presses("persist");
      await user.seesNo("#evictable");
    },
  );

  visit(
    "a backup brings everything back in another browser",
    { prepare: withVersion2(), needs: CHROMIUM },
    async (user, { stranger }) => {
      await user.writes("rename", "Ada's mill");
      const lists = [await user.lists(), await user.lists("binned")];
      const backup = await user.downloads("backup");
      assert.match(await user.downloads("download-all"), /White "Bert"/);
      const other = await (await stranger()).arrives();
      for (const count of [6, 0]) {
        await other.restores(backup);
        await other.sees("#notice", `${count} entries added`);
      }
      await other.reloads();
      assert.deepEqual([await other.lists(), await other.lists("binned")], lists);
      assert.deepEqual(await stored(other), await stored(user));

      await other.opensSaved("Ada's mill");
      await other.writes("notes", "written since");
      await other.presses("first", "next");
      await other.writes("notes", "no longer what it was");
      await other.restores(backup);
      await other.sees("#notice", "1 entry added");
      await other.opensSaved("Ada's mill");
      await other.sees("#moves .comment", "written since");
    },
  );

  visit(
    "a backup of version 1 opens whole, and a bad one changes nothing",
    { isShort: true },
    async (user) => {
      const backup = data("board-backup-v1.json");
      for (const [file, cause] of [
        ["1. d6 f4", "no backup"],
        [backup.slice(0, -50), "cut short"],
        [backup.replace('"parent":0', '"parent":9'), "cut short or changed"],
        [backup.replace('"version":1', '"version":2'), "later version"],
      ]) {
        await user.restores(file);
        await user.sees("#notice.problem", cause);
      }
      assert.deepEqual(await user.lists(), []);
      await user.presses("import");
      await user.picks("#import-file", `\ufeff${backup}`);
      await user.sees("#notice", "6 entries added");
      await user.presses("analysis-tab");
      await findsTheSample(user);
    },
  );
});
