// Runs a file's tests on the served page and on the static one, in Chromium and in Firefox.
// `ONLY=static,firefox` keeps the runs that have all those words in their names.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { hostStatic, serve } from "./hosts.js";
import { launch, launchFirefox } from "./launch.js";
import { User } from "./user.js";

const HOSTS = { served: serve, static: hostStatic };
const BROWSERS = { chromium: launch, firefox: launchFirefox };

const hasAll = (words, wanted) => wanted.every((word) => words.includes(word));

function suite(hostName, browserName, define) {
  let host, browser;
  before(async () => {
    host = await HOSTS[hostName]();
    browser = await BROWSERS[browserName]();
  });
  after(async () => {
    host?.stop();
    await browser?.close();
  });
  /** A test with a new visitor, on whose page nothing may go wrong. */
  const visit = (name, device, body) =>
    test(name, async (t) => {
      const context = await browser.newContext(device);
      t.after(() => context.close());
      host.fails = () => false;
      const user = new User(await context.newPage(), host.address);
      try {
        await user.arrives();
        await user.position();
        await body(user, user.page, host, t);
      } catch (error) {
        for (const page of context.pages()) t.diagnostic((await page.innerText("body")).replace(/\s+/g, " "));
        throw error;
      } finally {
        assert.deepEqual(user.faults, []);
      }
    });
  define(visit, { hostName, browserName });
}

/** @param {string[]} needs Words that a run's name must have. */
export function everywhere(define, ...needs) {
  const wanted = [...needs, ...(process.env.ONLY?.split(",") ?? [])];
  for (const hostName of Object.keys(HOSTS)) {
    for (const browserName of Object.keys(BROWSERS)) {
      if (hasAll([hostName, browserName], wanted))
        describe(`${hostName}, ${browserName}`, () => suite(hostName, browserName, define));
    }
  }
}
