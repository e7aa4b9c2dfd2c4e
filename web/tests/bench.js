// Times the static page in Chromium: how soon it takes a move at 10 Mbit/s, how soon it answers a
// click while the engine thinks, and how soon it lists the games of the PGN file in the argument.
// With nine's pack in `PACK`, it times the values of all moves in the positions of nine's exam instead.

import { readFileSync } from "node:fs";
import { hostStatic, scratchFolder, serve } from "./hosts.js";
import { launch, launchWithProfile } from "./launch.js";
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

/** Runs in the page, and gives the milliseconds of each position whose moves all get a value. */
async function timeValues(fens) {
  const transport = await import(new URL("transport.js", location.href));
  const [times, { signal }] = [[], new AbortController()];
  for (const start of fens) {
    const { moves } = JSON.parse(await transport.ask("position", { start }, signal));
    const began = performance.now();
    let values = 0;
    await transport.stream("values", { start }, signal, () => values++);
    times.push(values === moves.length ? Math.round(performance.now() - began) : Infinity);
  }
  return times;
}

/** The megabytes that the largest process of a page has held at most, beside the browser's own code. */
async function peakMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const field = (id, name) =>
    readFileSync(`/proc/${id}/status`, "utf8").match(`${name}:\\s*(\\d+)`)[1] / 1000;
  const peak = ({ id }) => field(id, "VmHWM") - field(id, "RssFile");
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak));
}

async function reportValues() {
  const exam = readFileSync(new URL("../../exams/nine.txt", import.meta.url), "utf8");
  const fens = exam.match(/^[^#;]+(?=;)/gm).map((fen) => fen.trim());
  const [host, profile] = [await hostStatic(), scratchFolder()];
  const visit = async (context) => new User(await context.newPage(), host.address).arrives();
  const first = await visit(await launchWithProfile(profile));
  await first.presses("open-packs", "get-pack-0");
  await first.sees("#packs", "In use");
  await first.page.context().close();
  const context = await launchWithProfile(profile);
  const times = (await (await visit(context)).page.evaluate(timeValues, fens)).toSorted((a, b) => a - b);
  const memory = Math.round(await peakMemory(context.browser()));
  console.log(
    `${fens.length} positions: median ${times[times.length >> 1]} ms, slowest ${times.slice(-5)}; ${memory} MB`,
  );
  await context.close();
  host.stop();
}

if (process.env.PACK) {
  await reportValues();
} else {
  await report("ready to play at 10 Mbit/s", await hostStatic(LINK), firstMove);
  await report("a click while the engine thinks", await hostStatic(), click);
  if (process.argv[2]) {
    await report("the collection, static", await hostStatic(), collection);
    await report("the collection, served", await serve(), collection);
  }
}
