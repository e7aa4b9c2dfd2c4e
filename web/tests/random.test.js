// Random actions in two tabs, with double clicks, reloads, failed requests and a full storage among them.
// The model is a set of facts: each line that was ever on a board, and each word that was typed. The
// saved list and its bin must hold them all, and so must a new profile that is given the backup.
// `SEEDS=4,5,6` and `STEPS=500` make a longer run.

import assert from "node:assert/strict";
import { suite, visit } from "./harness.js";
import { hasStoredAll, mayFillStorage, setFull, stored } from "./storage.js";

const SEEDS = (process.env.SEEDS ?? "1").split(",").map(Number);
const STEPS = Number(process.env.STEPS ?? 200);
const CHECK_EVERY = 50;
const TEXTS = [
  "1. d6 f4 2. b4 g4 (2... a1) 1-0",
  "1. a7 b6 2. d7 d2",
  "WW./..W/.../....../.../B../B.B w 0 0 0 30",
  '[Variant "six"] 1. d6 d2 *\n\n[Variant "six"] 1. b2 f6 *',
  ".../WWB/.../....../B.W/.WB/... w 0 0 0 1; draw; d2-b2",
  "1. d6 d6",
];
/** A game that was only looked at in a collection stays in that. */
const LOOKED_AT = ["d6 d2", "b2 f6"];
/** The buttons that lead out of the page. */
const SPARED = "#download-all, #backup, #rescue, #restore, #export-download, [id$=copy]";

/** Park and Miller's generator. */
function generator(seed) {
  let state = seed * 7919;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/**
 * Runs in the page, and so never waits for an element that the last action has taken away. It gives
 * the place of one of the buttons, or clicks it. It never agrees to remove something for good.
 */
function pick([wanted, spared, share, isClick]) {
  const root = document.querySelector("dialog[open]") ?? document;
  const isForGood = root.textContent?.includes("for good");
  const all = [...root.querySelectorAll(wanted)].filter(
    (one) => !one.disabled && one.checkVisibility() && !one.matches(isForGood ? "#confirm" : spared),
  );
  const button = all[Math.floor(share * all.length)];
  if (isClick || !button) return button?.click();
  button.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Runs in the page: writes a word as a comment, and says whether it could. */
async function writeComment(word) {
  if (document.querySelector("dialog[open]") || !document.querySelector("#notes")) return false;
  await document.querySelector("#notes").click();
  await new Promise((resolve) => setTimeout(resolve));
  const field = document.querySelector("#comment");
  if (!field) return false;
  field.value = word;
  await field.dispatchEvent(new Event("input"));
  await new Promise((resolve) => setTimeout(resolve));
  document.querySelector("#confirm")?.click();
  await new Promise((resolve) => setTimeout(resolve));
  return document.querySelector("#moves")?.textContent.includes(word);
}

/** Every line of a document, from the start to any of its moves, and every comment. */
function factsOf({ nodes = [] }) {
  const lines = [];
  for (const { parent, move } of nodes) lines.push(`${lines[parent] ?? ""} ${move}`.trim());
  return [...lines, ...nodes.map(({ comment }) => comment)].filter(Boolean);
}

class Model {
  facts = new Set();
  /** The tab in which each word was typed. */
  authors = new Map();
  isFull = false;

  assertHeldBy(documents, where) {
    const held = new Set(Object.values(documents).flatMap(factsOf));
    assert.deepEqual(
      [...this.facts].filter((fact) => !held.has(fact)),
      [],
      `lost ${where}`,
    );
  }

  /** The words that another tab has typed, and that the list has without its bin. */
  async wordsOfOthers(user, tabs) {
    for (const tab of tabs) await hasStoredAll(tab);
    const kept = Object.values((await stored(user)).documents).filter(({ binned }) => !binned);
    return new Set(kept.flatMap(factsOf).filter((fact) => (this.authors.get(fact) ?? user) !== user));
  }
}

function actionsOf(random, model, tabs, host) {
  const any = (list) => list[Math.floor(random() * list.length)];
  const click =
    (selector, power = 1) =>
    ({ page }) =>
      page.evaluate(pick, [selector, SPARED, random() ** power, true]);

  async function doubleClick(user) {
    const spot = await user.page.evaluate(pick, [
      "#board .target, #saved [id^=delete]",
      SPARED,
      random(),
      false,
    ]);
    if (!spot) return;
    await user.page.evaluate(() => {
      window.clicks = 0;
      document.onclick = ({ isTrusted }) => void (window.clicks += isTrusted);
    });
    await user.page.mouse.dblclick(...spot);
    assert((await user.page.evaluate(() => window.clicks)) <= 1, "a second click has got through");
  }

  async function write(user) {
    const word = `word${model.authors.size}.`;
    model.authors.set(word, user);
    if (await user.page.evaluate(writeComment, word)) model.facts.add(word);
  }

  async function undo(user) {
    if (model.isFull) return click("#undo")(user);
    const before = await model.wordsOfOthers(user, tabs);
    await click("#undo")(user);
    const after = await model.wordsOfOthers(user, tabs);
    return assert.deepEqual(
      [...before].filter((word) => !after.has(word)),
      [],
      "undone from another tab",
    );
  }

  return [
    ...Array(7).fill(click("#board :is(.target, .source), #confirm, #close-dialog")),
    ...Array(3).fill(click("main button, dialog button")),
    ...Array(3).fill(write),
    ...Array(2).fill(undo),
    ...Array(2).fill(doubleClick),
    ...Array(2).fill(click("#analysis-tab, #close-dialog")),
    click(".buttons button, #retry"),
    click("nav button"),
    click("#redo, #import, #share", 2),
    ({ page }) => page.keyboard.press(any(["Escape", "ArrowLeft", "Home", "Control+y"])),
    (user) => (random() < 0.5 ? user.pastes(any(TEXTS)) : user.reloads()),
    (user) => setFull(user, (model.isFull = !model.isFull)),
    () => {
      const outcomes = Array.from({ length: 3 }, () => any([false, true, "cut"]));
      host.fails = (url) => /api\/(?!setup)|\.network|\.zst|\.book/.test(url) && outcomes.pop();
    },
  ];
}

/** Whatever has happened, trying again must bring back a page that takes a move and undoes it. */
async function provesAlive(user) {
  await user.page.waitForFunction(() => {
    document.querySelector("#retry")?.click();
    document.querySelector("#close-dialog")?.click();
    return !document.querySelector("#failure, dialog[open]");
  });
  await user.pastes("#variant=nine&moves=g1");
  await user.reaches(".../.../.../....../.../.../..W b 8 9 0 1");
  await user.page.evaluate(pick, ["#board .target", SPARED, 0, true]);
  await user.sees("#moves .move", "a7");
  await user.page.evaluate(pick, ["#undo", SPARED, 0, true]);
  await user.reaches(".../.../.../....../.../.../..W b 8 9 0 1");
}

suite("random", () => {
  for (const seed of SEEDS) {
    const options = { needs: ["chromium"], prepare: mayFillStorage };
    visit(`${STEPS} random actions from seed ${seed}`, options, async (first, { host, stranger }) => {
      await first.analysesQuietly();
      const [random, model, tabs] = [generator(seed), new Model(), [first, await first.opensTab()]];
      const actions = actionsOf(random, model, tabs, host);
      for (let [step, user] = [1, first]; step <= STEPS; step++) {
        if (random() < 0.2) user = tabs.find((tab) => tab !== user);
        await actions[Math.floor(random() * actions.length)](user);
        const line = (await user.moves()).join(" ");
        if (line && !LOOKED_AT.includes(line)) model.facts.add(line);
        if (step % CHECK_EVERY !== 0 && step !== STEPS) continue;
        host.fails = () => false;
        await setFull(user, (model.isFull = false));
        for (const tab of tabs) await provesAlive(tab);
        for (const tab of tabs) await hasStoredAll(tab);
        model.assertHeldBy((await stored(user)).documents, `by step ${step}`);
        assert.equal(await user.page.locator("#unreadable").count(), 0);
      }
      assert([...model.authors.keys()].some((word) => model.facts.has(word)));

      await first.pauses();
      const lists = [await first.lists(), await first.lists("binned")];
      const heir = await stranger();
      await mayFillStorage(heir);
      await (await heir.arrives()).restores(await first.downloads("backup"));
      await heir.sees("#notice", "restored");
      await hasStoredAll(heir);
      const [original, copy] = [await stored(first), await stored(heir)];
      model.assertHeldBy(copy.documents, "in the backup");
      assert.deepEqual([copy.documents, copy.collections], [original.documents, original.collections]);
      assert.deepEqual([await heir.lists(), await heir.lists("binned")], lists);
    });
  }
});
