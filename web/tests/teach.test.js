// Lessons, exact values, puzzles and collections.

import assert from "node:assert/strict";
import { suite, visit } from "./harness.js";
import { PHONE } from "./user.js";

/** The opening book proves that Black's last move loses. */
const CARELESS = "1. d2 d6 2. f2 a7 3. g4 g1";
const ONE_SAVING_MOVE = ".../WWB/.../....../B.W/.WB/... w 0 0 0 1; draw; d2-b2";

const game = (white, black, moves, result) =>
  `[White "${white}"]\n[Black "${black}"]\n\n${moves} ${result}\n\n`;

suite("teach", () => {
  visit(
    "a mistake is explained, its line can be played, and it can be retried",
    {},
    async (user, { page }) => {
      await user.analysesQuietly();
      await user.imports(CARELESS);
      await user.seesNo("#review-progress");
      const lesson = page.locator(".lesson").last();
      assert.match(
        await lesson.textContent(),
        /turned a draw into a loss. White threatens two mills at once with f4/,
      );
      await user.clicks(lesson.locator(".refutation button").first());
      await user.sees("#moves [aria-current]", "f4");
      await user.presses("undo");

      await user.presses("retry-black");
      while (!(await page.textContent("#cue")).includes("g1")) await user.presses("next-puzzle");
      await user.sees("#status", "Find a better move for Black");
      await user.plays("a1");
      await user.sees("#status", "a1 is not it");
      await user.sees("#explanation", "closes a mill with b2x");
      await user.presses("try-again");
      await user.plays("b2");
      await user.sees("#status", "Right: b2");
    },
  );

  visit("following the top of the list of values wins", { isShort: true }, async (user, { page }) => {
    await user.imports(".../.../... w 3 3 0 1", "three");
    await user.sees("#engine-detail", "Proven by the tables");
    assert.deepEqual(await user.pointsThat(", Win"), ["b2"]);
    const promised = Number((await page.textContent("#values .distance")).match(/\d+/) ?? Infinity);
    let plies = 0;
    for (; (await page.textContent("#engine-detail")) !== "Game over"; plies++) {
      await user.clicks("#values button");
      await user.sees(`#moves > .move:nth-of-type(${plies + 1})`);
      await user.sees("#engine-detail", /Proven|Game over/);
    }
    await user.sees("#status", "White wins");
    assert(plies <= promised);
  });

  visit("the board makes puzzles, and plays those of a file", { device: PHONE }, async (user, { page }) => {
    await user.presses("puzzles-tab");
    await user.sees("#status", /to play and/);
    await user.presses("show-answer");
    await user.sees("#status", "The answer is");
    const answer = (await page.textContent("#status")).split(" ").at(-1);
    await user.presses("try-again");
    await user.sees("#status", /to play and/);
    await user.plays(answer, "tap");
    await user.sees("#status", `Right: ${answer}`);
    await user.presses("next-puzzle");
    await user.sees("#status", /to play and/);

    await user.imports(`${ONE_SAVING_MOVE}\n${ONE_SAVING_MOVE}`);
    await user.sees("#status", "White to play and hold the draw");
    await user.plays("e3-d3", "tap");
    await user.sees("#explanation", "Black then wins by force");
    await user.presses("next-puzzle");
    await user.reloads();
    await user.plays("d2-b2", "tap");
    await user.sees("#puzzle-progress", "Puzzle 2 of 2 · 1 solved");

    await user.imports(`${ONE_SAVING_MOVE}\n${ONE_SAVING_MOVE.split(";")[0]}`);
    await user.sees("#notice", "not as puzzles, since line 2");
  });

  visit("a file of games opens as a list, with totals and a tree of openings", {}, async (user, { page }) => {
    const text = [
      game("Ada", "Müller", "1. d6 f4 2. b4", "1-0"),
      game("Müller", "Ada", "1. d2 b4 2. a1", "1/2-1/2"),
      game("Grace", "Ada", "1. a1 g7", "0-1"),
      game("Grace", "Ada", "1. a1 a1", "0-1"),
    ].join("");
    const buffer = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
    await user.presses("import");
    await user.picks("#import-file", buffer);
    await user.sees("#collection-title", "club.pgn · 3 games");
    await user.sees("#collection-remarks", /1 record could not be read[^]*line 19/);
    const cells = (id) =>
      page
        .locator(`#${id} tbody tr`)
        .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
    assert.deepEqual(await cells("players"), [
      ["Ada", "3", "2", "1", "0", "2.5"],
      ["Müller", "2", "0", "1", "1", "0.5"],
      ["Grace", "1", "0", "0", "1", "0"],
    ]);
    assert.deepEqual(
      (await cells("openings")).map(([, games]) => games),
      ["2", "1"],
    );

    await user.reloads();
    await user.clicks("#openings button");
    await user.sees("#collection-title", "2 games");
    await user.clicks("#games li:nth-child(2) button");
    await user.sees("#bottom-player", "Müller");
    assert.deepEqual(await user.mainLine(), ["d2", "b4", "a1"]);
  });
});
