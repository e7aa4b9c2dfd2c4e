// The first lesson, the explorer, rated puzzles and reports, each by touch and by keyboard.

import assert from "node:assert/strict";
import { suite, visit } from "./harness.js";
import { DESKTOP, PHONE } from "./user.js";

/** The opening book proves that Bert gives up a draw in the first game, and a win in the second. */
const CLUB = `[White "Ada"]\n[Black "Bert"]\n\n1. d2 d6 2. f2 a7 3. g4 g1 1-0\n
[White "Bert"]\n[Black "Ada"]\n\n1. d6 d2 2. b6 g1 3. a4 a7 4. c3 1/2-1/2\n`;
const LESSON = "d6 g7xb4 f6 g7 g4-g7xc3 d7-d6 d1-g7xb6 d7-d6xd1 d6-d7xc3 d1-a1".split(" ");

/** A key's press counts as a second tap too, if it comes soon after one on the same button. */
async function byKey(user, target) {
  await user.pauses();
  await user.page.locator(target).first().and(user.page.locator(":enabled")).press("Enter");
  user.lastTap = { x: 0, y: 0, time: performance.now() };
}

const WAYS = {
  touch: {
    device: PHONE,
    use: (user, target) => user.taps(target),
    play: (user, move) => user.plays(move, "tap"),
  },
  keyboard: {
    device: DESKTOP,
    use: byKey,
    async play(user, move) {
      const before = await user.position();
      for (const point of move.split(/[-x]/)) await byKey(user, `[data-point=${point}]`);
      await user.page.waitForFunction(
        (old) => ![old, ""].includes(document.querySelector("#fen").value),
        before,
      );
    },
  },
};

suite("coach", () => {
  for (const [way, { device, use, play }] of Object.entries(WAYS)) {
    const options = { device, needs: way === "touch" ? ["static"] : [] };

    visit(`the first lesson leads to a game, by ${way}`, options, async (user, { page }) => {
      await use(user, "#first-lesson");
      for (const [index, move] of LESSON.entries()) {
        await user.sees("#cue", `Step ${index + 1} of 10`);
        if (move === "f6") {
          await play(user, "a7");
          await user.sees("#status", "a7 is not it");
          await user.reloads();
          await use(user, "#try-again");
          await user.sees("#status", "Stop Black's mill");
        }
        await play(user, move);
        await user.sees("#status", `Right: ${move}`);
        await use(user, "#next-puzzle");
      }
      await use(user, "#first-game");
      await user.sees("dialog[open]");
      await page.keyboard.press("Escape");
      await user.presses("menu");
      await page.selectOption("[name=language]", "de");
      await use(user, "#menu-lesson");
      await user.sees("#status", "Setze einen Stein");
    });

    visit(
      `the explorer knows the dangers and the user's games, by ${way}`,
      options,
      async (user, { page }) => {
        await user.imports('[White "Ada"]\n\n1. d2 b4 2. f4 d6 1-0');
        await user.imports("1. d6 f4 2. b4");
        await user.sees("#values button:first-child", /Draw\s+[eg]4\s+19 of 20 replies lose/);
        await user.sees("#values button", /d2\s+6 of 20 replies lose · 1 game/);
        const [download] = await Promise.all([page.waitForEvent("download"), use(user, "#repertoire-black")]);
        assert.match(
          String(Buffer.concat(await (await download.createReadStream()).toArray())),
          /2\. b4 d2 \{draw/,
        );
        await use(user, "#values button");
        await user.sees("#moves [aria-current]", /[eg]4/);
      },
    );

    visit(`a missed puzzle lowers the rating and comes back, by ${way}`, options, async (user, { page }) => {
      const next = async () => {
        await use(user, "#next-puzzle");
        await user.sees("#status", /to play and/);
        return user.position();
      };
      await use(user, "#puzzles-tab");
      await user.sees("#status", /to play and/);
      const missed = await user.position();
      await use(user, "#show-answer");
      await user.sees("#explanation", /Difficulty \d+/);
      await user.sees("#puzzle-progress", /Your rating: [89]\d\d/);
      const [answer, afterAnswer] = [
        (await page.textContent("#status")).split(" ").at(-1),
        await user.position(),
      ];
      await (way === "touch" ? use(user, "#sequel #next") : page.keyboard.press("ArrowRight"));
      await user.sees("#sequel [aria-current]");
      assert.notEqual(await user.position(), afterAnswer);

      await user.reloads();
      for (let others = 0; (await next()) !== missed; others++) {
        assert(others < 6);
        await use(user, "#show-answer");
        await user.sees("#status", "The answer is");
      }
      await user.sees("#cue", "You missed this one before");
      for (let tries = 0; tries < 2; tries++) {
        await play(user, answer);
        await user.sees("#puzzle-progress", "1 solved");
        await use(user, "#try-again");
        await user.reaches(missed);
      }
    });

    visit(`a player's report leads to their mistakes, by ${way}`, options, async (user) => {
      await user.imports(CLUB);
      await use(user, "#players button:text('Bert')");
      await use(user, "#make-report");
      await user.sees("#report-progress", "2 of the last 2 games");
      await user.sees("#wins-let-go", "1 win let go, which cost 1 game");
      await user.sees("#report-phases tbody tr", /Placing\s+7\s*\d\s*1\s*1\s*28\.6/);
      await user.sees("#report-motifs", "Missed a double threat");
      await use(user, "#practise");
      await user.sees("#cue", "g1 was played");
      await play(user, "a1");
      await user.sees("#explanation", "This keeps the draw, but makes it harder to hold");
      await use(user, "#try-again");
      await user.sees("#cue", "g1 was played");
      await play(user, "b2");
      await user.sees("#status", "Right: b2");
    });
  }

  visit("on a phone the graph is in view with the board", { device: PHONE }, async (user, { page }) => {
    await user.imports("1. d2 d6 2. f2 a7 3. g4 g1");
    await user.sees("#graph .blunder");
    const [board, graph] = await Promise.all(
      ["#board", "#graph"].map((one) => page.locator(one).boundingBox()),
    );
    assert(graph.y + graph.height - board.y < PHONE.viewport.height - 200);
  });

  visit("a banned return is refused with its reason", {}, async (user) => {
    await user.analysesQuietly();
    await user.imports("WWW/W.W/.../....../BBB/B.B/.B. w 0 0 0 20\n20. d7-d6xb2 f2-f4", "gar");
    await user.sees("#status", "White to move");
    await user.clicks(user.point("d6"));
    await user.clicks(user.point("d7"));
    await user.sees("#notice", "d6-d7 is not allowed now");
  });
});
