// Times the static page in Chromium: how soon it takes a move at 10 Mbit/s, how soon it answers a
// click while the engine thinks, and how soon it lists the games of the PGN file in the argument.

import { hostStatic, serve } from "./hosts.js";
import { launch } from "./launch.js";
import { DESKTOP, User } from "./user.js";

const RUNS = 5;
const LINK = { bitsPerSecond: 10e6, milliseconds: 20 };

/** Runs in the page. Resolves with the page's time once the selector matches. */
const timeOf = (selector) =>
  new Promise((resolve) => {
    const look = () => document.querySelector(selector) && resolve(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
    look();
  });

async function firstMove(user) {
  await user.page.goto(user.address, { waitUntil: "commit" });
  return user.page.evaluate(timeOf, "#board .target");
}

async function click(user) {
  await (await user.arrives()).presses("analysis-tab");
  await user.sees("#lines li");
  const pressed = await user.page.evaluate(() => {
    document.querySelector("[data-point=d6]").click();
    return performance.now();
  });
  return (await user.page.evaluate(timeOf, "#top-player.to-move ~ #board .target")) - pressed;
}

async function collection(user) {
  await (await user.arrives()).presses("import");
  const chosen = await user.page.evaluate(() => performance.now());
  await user.page.setInputFiles("#import-file", process.argv[2]);
  return (await user.page.evaluate(timeOf, "#games li")) - chosen;
}

async function report(name, host, measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    // A browser of its own, so that nothing is cached or compiled.
    const browser = await launch();
    times.push(Math.round(await measure(new User(await browser.newPage(DESKTOP), host.address))));
    await browser.close();
  }
  console.log(`${name}: ${times.toSorted((a, b) => a - b)[RUNS >> 1]} ms, the median of ${times.join(", ")}`);
  host.stop();
}

await report("ready to play at 10 Mbit/s", await hostStatic(LINK), firstMove);
await report("a click while the engine thinks", await hostStatic(), click);
if (process.argv[2]) {
  await report("the collection, static", await hostStatic(), collection);
  await report("the collection, served", await serve(), collection);
}
