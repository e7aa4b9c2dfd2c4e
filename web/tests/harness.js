// Decides where each test runs. All run once, on the first host and browser that they can use, and
// those of the short suite also on the other host and in the other browser.
// `EVERYWHERE=1` runs every test on every host and browser. `ONLY=pattern` keeps the tests whose names match.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { hostStatic, serve } from "./hosts.js";
import { launch, launchFirefox } from "./launch.js";
import { DESKTOP, User } from "./user.js";

const HOSTS = { served: serve, static: hostStatic };
const LAUNCHERS = { chromium: launch, firefox: launchFirefox };
const PLACES = Object.keys(LAUNCHERS).flatMap((browser) => Object.keys(HOSTS).map((host) => [host, browser]));
/** A test spends much of its time waiting for the engine or a timer. */
const TESTS_AT_ONCE = 3;

/** Without a graphics card, animations would take most of the time. Playwright cannot turn them off in Firefox. */
const STILL = { chromium: { reducedMotion: "reduce" } };

const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

export const browserNamed = (name) => (browsers[name] ??= LAUNCHERS[name]());

export const isWanted = (name) => new RegExp(process.env.ONLY ?? "").test(name);

export const suite = (name, define) => describe(name, { concurrency: TESTS_AT_ONCE }, define);

async function run(t, [hostName, browserName], { device = DESKTOP, prepare }, body) {
  const host = await HOSTS[hostName]();
  t.after(() => host.stop());
  const contexts = [];
  const faults = [];
  /** Someone whose browser has never seen the page. */
  const stranger = async (options = device) => {
    const context = await (await browserNamed(browserName)).newContext({ ...STILL[browserName], ...options });
    t.after(() => context.close());
    contexts.push(context);
    return new User(await context.newPage(), host.address, faults);
  };
  const user = await stranger();
  try {
    await prepare?.(user, host);
    await user.arrives();
    await user.position();
    await body(user, { page: user.page, host, browserName, stranger });
  } catch (error) {
    for (const page of contexts.flatMap((context) => context.pages()))
      t.diagnostic((await page.innerText("body")).replace(/\s+/g, " "));
    throw error;
  } finally {
    assert.deepEqual([...new Set(faults)], []);
  }
}

/**
 * A test with a new visitor, on whose page nothing may go wrong.
 * @param {object} options
 * @param {string[]} [options.needs] The host or the browser without which it cannot run.
 * @param {boolean} [options.isShort] Whether it belongs to the short suite.
 * @param {object} [options.device]
 * @param {Function} [options.prepare] Called before the first visit.
 */
export function visit(name, options, body) {
  const places = PLACES.filter((place) => (options.needs ?? []).every((need) => place.includes(need)));
  const short = places.length > 2 ? places.slice(0, -1) : places;
  for (const place of process.env.EVERYWHERE ? places : options.isShort ? short : places.slice(0, 1)) {
    const fullName = `${name} (${place.join(", ")})`;
    if (isWanted(fullName)) test(fullName, (t) => run(t, place, options, body));
  }
}
