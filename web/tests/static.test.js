// What only the static page does: it installs, works offline, and thinks in workers.

import assert from "node:assert/strict";
import { suite, visit } from "./harness.js";
import { DESKTOP, PHONE, START } from "./user.js";

const STATIC = { needs: ["static"], device: PHONE };

const comesOnline = (user) => user.page.evaluate(() => dispatchEvent(new Event("online")));

async function worksOffline(user, host, games) {
  await user.sees("#offline", /Ready for use offline/);
  host.fails = () => "cut";
  await user.page.close();
  const later = await user.opensTab();
  for (const game of games) {
    await later.setsUp("new-game", { game, level: "8", movetime: "100", color: "black" });
    await later.sees("#status", "Black to place");
  }
  await later.sees("#offline", /Ready for use offline/);
}

suite("static", () => {
  visit(
    "once it says so, every variant works with the host gone",
    { ...STATIC, isShort: true },
    async (user, { host }) => {
      await worksOffline(user, host, ["twelve", "six"]);
    },
  );

  const lacksAFile = (_, host) => void (host.fails = (url) => url.endsWith("lasker.network"));
  visit(
    "the offline copy gets a file that failed",
    { ...STATIC, prepare: lacksAFile },
    async (user, { host }) => {
      await user.sees("#offline", "Not ready");
      host.fails = () => false;
      await comesOnline(user);
      await worksOffline(user, host, ["lasker"]);
    },
  );

  visit("the offline copy comes back when it is cleared", STATIC, async (user, { page, host }) => {
    await user.sees("#offline", /Ready/);
    host.fails = (url) => url.endsWith("offline.js");
    await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
    await comesOnline(user);
    await user.sees("#offline", "Not ready");
    host.fails = () => false;
    await user.reloads();
    await worksOffline(user, host, ["six"]);
  });

  visit("the board answers while the engine thinks, and the engine stops when told", STATIC, async (user) => {
    await user.setsUp("new-game", { level: "8", movetime: "10000" });
    await user.plays("d6");
    await user.sees("#status", "thinking");
    await user.presses("take-back");
    await user.reaches(START);
    await user.presses("analysis-tab");
    await user.sees("#lines li");
    await user.plays("a1 g7");
    await user.sees("#lines li", /2\./);
  });

  visit("the browser offers to install it", { needs: ["static", "chromium"] }, async (user, { page }) => {
    const tools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    const errors = installabilityErrors.map(({ errorId }) => errorId);
    assert.deepEqual(
      errors.filter((id) => id !== "in-incognito"),
      [],
    );
  });

  visit(
    "a file that does not load can be asked for again",
    { needs: ["static", "chromium"] },
    async (_, { host, stranger }) => {
      const user = await stranger({ ...DESKTOP, serviceWorkers: "block" });
      const { page } = user;
      host.fails = (url) => url.endsWith(".bin");
      await page.goto(host.address);
      await user.sees("#failure", "status 503");
      host.fails = (url) => url.endsWith(".network");
      await user.presses("retry");
      await user.setsUp("new-game", { game: "lasker", level: "8", movetime: "100", color: "black" });
      await user.sees("#failure", "lasker.network");
      host.fails = () => false;
      await user.presses("retry");
      await user.sees("#status", "Black to place");
    },
  );
});
