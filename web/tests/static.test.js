// What only the static page does: it installs, works offline, and thinks in workers.

import assert from "node:assert/strict";
import { everywhere } from "./harness.js";
import { DESKTOP, PHONE, START, User } from "./user.js";

everywhere((visit, { browserName }) => {
  visit("once it has been seen, every variant works with the host gone", PHONE, async (user, page, host) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.fails = () => "cut";
    await page.close();
    const later = await user.opensTab();
    for (const game of ["twelve", "six"]) {
      await later.setsUp("new-game", { game, level: "8", movetime: "100", color: "black" });
      await later.sees("#status", "Black to place");
    }
  });

  visit(
    "the board answers while the engine thinks, and the engine stops when told",
    DESKTOP,
    async (user) => {
      await user.setsUp("new-game", { level: "8", movetime: "10000" });
      await user.plays("d6");
      await user.sees("#status", "thinking");
      await user.presses("take-back");
      await user.reaches(START);
      await user.presses("analysis-tab");
      await user.sees("#lines li");
      await user.plays("a1 g7");
      await user.sees("#lines li", /2\./);
    },
  );

  if (browserName !== "chromium") return;

  visit("the browser offers to install it", PHONE, async (user, page) => {
    const tools = await page.context().newCDPSession(page);
    const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
    const errors = installabilityErrors.map(({ errorId }) => errorId);
    assert.deepEqual(
      errors.filter((id) => id !== "in-incognito"),
      [],
    );
  });

  visit("a file that does not load can be asked for again", DESKTOP, async (_, first, host, t) => {
    const page = await first
      .context()
      .browser()
      .newPage({ ...DESKTOP, serviceWorkers: "block" });
    t.after(() => page.close());
    const user = new User(page, host.address);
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
  });
}, "static");
