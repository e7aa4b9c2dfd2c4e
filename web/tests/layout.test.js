// Every screen and dialog, at many sizes and in the longer language: nothing is cut off or covered,
// and axe finds nothing serious. `SCREENSHOTS=folder` keeps Chromium's picture of each.

import assert from "node:assert/strict";
import axe from "axe-core";
import { suite, visit } from "./harness.js";
import { mayFillStorage, setFull } from "./storage.js";
import { data } from "./user.js";

const SIZES = ["320x568", "390x844", "568x320", "683x650", "768x1024", "844x390", "1280x720", "1920x1080"];
const LONG_NAME = "Maximiliane-Josephine von Mühlenbach-Zwickelhausen";
const NAMED_GAME = `[White "${LONG_NAME}"]\n[Black "Ada"]\n${data("game.pgn").replace(/^\[.*\n/gm, "")}\n`;

/** Runs in the page. Lists scroll, so their rows count only where the list shows them. */
function layoutFaults() {
  const faults = [];
  const nameOf = (element) =>
    element.id || `${element.localName} "${element.textContent.trim().slice(0, 30)}"`;
  const root = document.querySelector("dialog[open]") ?? document.body;
  for (const box of [
    document.documentElement,
    ...root.querySelectorAll("header, .card, .player, .who, .tally, .buttons *, form"),
  ]) {
    const isWider = box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 1;
    const isTaller = box.matches(".card") && box.scrollHeight > box.clientHeight + 1;
    if (isWider || isTaller) faults.push(`${nameOf(box)} overflows`);
  }
  const lists = [document.documentElement, root, ...root.querySelectorAll("#moves, #values")];
  const scrolled = lists.map(({ scrollTop }) => scrollTop);
  for (const element of root.querySelectorAll(
    "button, select, textarea, input[id], summary, #status, .message p",
  )) {
    if (!element.checkVisibility() || element.closest("#lines")) continue;
    element.scrollIntoView({ block: "center" });
    const { left, right, top, height } = element.getBoundingClientRect();
    const hit = document.elementFromPoint((left + right) / 2, top + height / 2);
    if (left < 0 || right > innerWidth || !element.contains(hit))
      faults.push(`${nameOf(element)} is covered`);
  }
  lists.forEach((list, i) => list.scrollTo(0, i === 0 ? 0 : scrolled[i]));
  const board = document.querySelector("#board")?.getBoundingClientRect();
  if (board && board.bottom > innerHeight) faults.push("the board is cut off");
  return faults;
}

/** @type {Record<string, (user: import("./user.js").User) => Promise<unknown>>} */
const SCENES = {
  async play(user) {
    await user.setsUp("new-game", { game: "gar", kind: "person", clock: "30+0", capture_per_mill: "true" });
    await user.plays("d6 f4");
    await user.pastes("1. d6 d6");
    await user.presses("close-dialog");
    await user.page.fill("#move-text", "d6");
    await user.page.press("#move-text", "Enter");
    await user.sees("#notice");
  },
  async setup(user) {
    await user.presses("new-game");
    await user.fillsIn({ kind: "engine", level: "8" });
    await user.clicks("#setup-rules summary");
  },
  async import(user) {
    await user.triesImport("1. d6 d6");
    await user.sees("#notice");
  },
  async analysis(user) {
    await user.imports(NAMED_GAME, "nine");
    await user.seesNo("#review-progress");
    await user.clicks("#black-blunder");
    await user.sees("#lines li:nth-child(3)");
  },
  async values(user) {
    await user.imports(".W./.B./.WB./W../..B w 3 3", "six");
    await user.sees("#values");
  },
  async explorer(user) {
    await user.imports("1. d6 f4 2. b4", "nine");
    await user.sees("#values .distance", "19");
  },
  share: (user) => user.presses("share"),
  async puzzle(user) {
    await user.imports(".../WWB/.../....../B.W/.WB/... w 0 0 0 1; draw; d2-b2", "nine");
    await user.plays("e3-d3");
    await user.sees("#sequel");
  },
  async lesson(user) {
    await user.presses("puzzles-lesson", "next-puzzle");
    await user.sees("#cue", "2");
  },
  editor: (user) => user.presses("editor-tab", "editor-clear"),
  collection: (user) => user.imports(NAMED_GAME.repeat(3)),
  async report(user) {
    await user.clicks("#players button");
    await user.presses("make-report");
    await user.sees("#make-report:disabled");
  },
  async saved(user) {
    await user.presses("close-collection");
    await user.clicks("#saved [id^=delete]");
    await user.clicks("#bin summary");
    await user.sees("#undo-notice");
  },
  question: (user) => user.presses("empty-bin"),
  async full(user) {
    await user.presses("play-tab");
    await setFull(user, true);
    await user.plays("b4");
    await user.sees("#unsaved");
  },
  menu: (user) => user.presses("menu"),
};

async function seriousFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}

suite("layout", () => {
  visit(
    "nothing is cut off or covered, and axe is content",
    { needs: ["served"], prepare: mayFillStorage },
    async (user, { page, browserName }) => {
      await user.presses("menu");
      await page.selectOption("[name=language]", "de");
      const faults = [];
      for (const [name, setUp] of Object.entries(SCENES)) {
        await page.keyboard.press("Escape");
        await setUp(user);
        for (const size of SIZES) {
          const [width, height] = size.split("x").map(Number);
          await page.setViewportSize({ width, height });
          const folder = browserName === "chromium" && process.env.SCREENSHOTS;
          if (folder) await page.screenshot({ path: `${folder}/${name}-${size}.png`, fullPage: true });
          faults.push(...(await page.evaluate(layoutFaults)).map((fault) => `${name} at ${size}: ${fault}`));
        }
        for (const theme of browserName === "chromium" ? ["dark", "light"] : []) {
          await page.emulateMedia({ colorScheme: theme });
          faults.push(...(await seriousFindings(page)).map((finding) => `${name}, ${theme}: ${finding}`));
        }
      }
      assert.deepEqual(faults, []);
    },
  );
});
