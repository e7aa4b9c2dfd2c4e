// What the page of release 1.0 left in a browser's storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, User, launch, serve } from "./harness.js";

const STORED = JSON.parse(readFileSync(new URL("../data/release-1.0/board.json", import.meta.url), "utf8"));

test("the game, the analysis and the set-up of release 1.0 come back", async (t) => {
  const server = await serve();
  t.after(server.stop);
  const browser = await launch();
  t.after(() => browser.close());
  const user = await User.arrive(browser, server.address, DESKTOP);
  const { page } = user;
  await page.evaluate((stored) => {
    sessionStorage.clear();
    for (const [key, text] of Object.entries(stored)) localStorage.setItem(key, text);
  }, STORED);
  await page.reload();

  await user.sees(".variation [aria-current]", "b4");
  await user.sees("#moves .comment", "first");
  assert.deepEqual(await user.mainLine(), ["d6", "a1", "f4"]);
  await page.click("#play-tab");
  await user.sees("#status", "resigned");
  assert.deepEqual(await user.mainLine(), ["d2", "d7"]);
  await page.click("#editor-tab");
  await user.reaches("W../.../.../....../.../.../... w 8 9 0 1");
  assert.deepEqual(user.faults, []);
});
