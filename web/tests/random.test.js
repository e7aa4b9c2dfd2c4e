// Random actions in two tabs, with reloads and failed requests among them. The page must never
// stick, and every line that was ever on a board must still be in the saved list or its bin.
// `SEEDS=4,5,6` and `STEPS=500` make a longer run.

import assert from "node:assert/strict";
import { everywhere } from "./harness.js";
import { DESKTOP } from "./user.js";

const SEEDS = (process.env.SEEDS ?? "1").split(",").map(Number);
const STEPS = Number(process.env.STEPS ?? 120);
const TEXTS = [
  "1. d6 f4 2. b4 g4 (2... a1) 1-0",
  "1. a7 b6 2. d7 d2",
  "WW./..W/.../....../.../B../B.B w 0 0 0 30",
  '[Variant "six"] 1. d6 d2 *\n\n[Variant "six"] 1. b2 f6 *',
  ".../WWB/.../....../B.W/.WB/... w 0 0 0 1; draw; d2-b2",
  "1. d6 d6",
];
/** The one button that is meant to lose work, and those that lead out of the page. */
const SPARED = "#empty-bin, #download-all, #export-download, [id$=copy]";

/** Park and Miller's generator. */
function generator(seed) {
  let state = seed * 7919;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Clicks inside the page, and so never waits for an element that the last action has taken away. */
const clickAny = (page, selector, share) =>
  page.evaluate(
    ([wanted, spared, place]) => {
      const root = document.querySelector("dialog[open]") ?? document;
      const all = [...root.querySelectorAll(wanted)].filter((one) => !one.disabled && !one.matches(spared));
      all[Math.floor(place * all.length)]?.click();
    },
    [selector, SPARED, share],
  );

function actionsOf(random, host) {
  const any = (list) => list[Math.floor(random() * list.length)];
  const move = ({ page }) =>
    clickAny(page, "#board :is(.target, .source), #confirm, #close-dialog", random());
  const press = ({ page }) => clickAny(page, "main button, dialog button", random());
  return [
    ...Array(8).fill(move),
    ...Array(4).fill(press),
    ({ page }) => clickAny(page, ".buttons button, #retry", random()),
    ({ page }) => clickAny(page, "nav button", random() ** 2),
    ({ page }) => clickAny(page, "header .tool", random() ** 2),
    ({ page }) => page.keyboard.press(any(["Escape", "ArrowLeft", "Home", "Control+z", "Control+y"])),
    (user) => (random() < 0.5 ? user.pastes(any(TEXTS)) : user.page.reload()),
    () => {
      const outcomes = Array.from({ length: 3 }, () => any([false, true, "cut"]));
      host.fails = (url) => /api\/|\.network|\.zst/.test(url) && outcomes.pop();
    },
  ];
}

/** Runs in the page: the moves of the main line on show. */
const lineOnShow = () =>
  [...document.querySelectorAll("#moves > .move .text")].map(({ textContent }) =>
    textContent.replace(/[?!]/g, ""),
  );

/** Runs in the page: every line of every stored study, from the start to any of its moves. */
function storedLines() {
  const keys = Object.keys(localStorage).filter((key) => /^merels\.2\.(kept|binned)\./.test(key));
  return keys.flatMap((key) => {
    const lines = [];
    for (const { parent, move } of JSON.parse(localStorage[key]).nodes ?? [])
      lines.push(`${lines[parent] ?? ""} ${move}`.trim());
    return lines;
  });
}

/** Whatever has happened, trying again must bring back a page that takes a move and undoes it. */
async function provesAlive(user) {
  const { page } = user;
  await page.waitForFunction(() => {
    document.querySelector("#retry")?.click();
    document.querySelector("#close-dialog")?.click();
    return document.querySelector("nav") && !document.querySelector("#failure, dialog[open]");
  });
  await user.imports('[Variant "nine"] 1. g1 {[%eval 0]} *');
  await user.reaches(".../.../.../....../.../.../..W b 8 9 0 1");
  await user.plays("a7");
  await user.presses("undo", "undo");
}

everywhere((visit) => {
  for (const seed of SEEDS) {
    visit(`${STEPS} random actions from seed ${seed}`, DESKTOP, async (first, _, host) => {
      const random = generator(seed);
      const actions = actionsOf(random, host);
      await first.analysesQuietly();
      const tabs = [first, await first.opensTab()];
      const seen = new Set();
      for (let [step, user] = [1, first]; step <= STEPS; step++) {
        if (random() < 0.1) user = tabs.find((tab) => tab !== user);
        await actions[Math.floor(random() * actions.length)](user);
        const line = (await user.page.evaluate(lineOnShow)).join(" ");
        // A game that was only looked at in a collection stays in that.
        if (line && !["d6 d2", "b2 f6"].includes(line)) seen.add(line);
        if (step % 40 !== 0 && step !== STEPS) continue;
        host.fails = () => false;
        for (const tab of tabs) await provesAlive(tab);
        const stored = new Set(await user.page.evaluate(storedLines));
        assert.deepEqual(
          [...seen].filter((one) => !stored.has(one)),
          [],
          `lost by step ${step}`,
        );
        assert.equal(await user.page.locator("#unreadable, #unsaved").count(), 0);
        assert(seen.size > 0);
        // The bin keeps its last 50 entries, and 40 actions make fewer.
        seen.clear();
      }
    });
  }
});
