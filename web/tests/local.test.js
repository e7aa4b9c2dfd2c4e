// The games with marks, removals and passes.

import assert from "node:assert/strict";
import { suite, visit } from "./harness.js";
import { PHONE } from "./user.js";

const TWO_PEOPLE = { kind: "person" };
const COUNTED = "WWW/BB./.../W....B/.W./B.B/... b 0 1 0 12";

suite("local rules", () => {
  visit(
    "the games come in families, and each tells its rules in both languages",
    {},
    async (user, { page }) => {
      await user.presses("new-game");
      const headings = await page
        .locator("dialog [name=game] optgroup")
        .evaluateAll((all) => all.map(({ label }) => label));
      assert.deepEqual(headings, [
        "The classic games",
        "Short games on small boards",
        "From around the world",
      ]);
      await user.fillsIn({ ...TWO_PEOPLE, game: "dasanqi" });
      await user.seesNo("#setup-changed");
      await user.presses("confirm");
      await user.clicks("#rules summary");
      await user.sees("#rules", /leaves a mark[^]*Black goes first/);
      await user.presses("menu");
      await page.selectOption("dialog [name=language]", "de");
      await user.sees("#rules", /sperrt seinen Punkt[^]*beginnt Schwarz/);
    },
  );

  visit("marks, spent points and a man from the hand are shown, also after a reload", {}, async (user) => {
    await user.setsUp("new-game", { ...TWO_PEOPLE, game: "chamgonu", mills_count_once: "on" });
    await user.plays("a7 b6 d7 d6 g7xb6");
    await user.reloads();
    await user.sees("#status", "Black to place");
    assert.deepEqual(await user.pointsThat("marked"), ["b6"]);
    assert.deepEqual(await user.pointsThat("has been in a white mill"), ["a7", "d7", "g7"]);
    assert(!(await user.pointsThat("legal")).includes("b6"));

    await user.setsUp("new-game", { game: "dooz" });
    await user.plays("a7 b6 d7 d6 g7");
    await user.sees("#top-player", "9 in hand");
  });

  visit(
    "removals are tapped one by one, and a pass is played unasked",
    { device: PHONE, isShort: true },
    async (user) => {
      await user.arrives(`#variant=elfilja&fen=${encodeURIComponent(COUNTED)}`);
      await user.reaches(COUNTED);
      await user.setsUp("play-on", TWO_PEOPLE);
      await user.plays("a1", "tap");
      await user.sees("#status", "White to remove one of Black's men");
      await user.sees(".owing", "removes 2");
      await user.plays("xa1", "tap");
      await user.sees("#moves", "pass");
      await user.sees(".to-move .owing", "removes 1");
      await user.plays("xb6 xa7", "tap");
      await user.reloads();
      await user.sees("#status", "White to move");
      assert.deepEqual(await user.moves(), ["a1", "xa1", "pass", "xb6", "xa7"]);
      await user.presses("analyse-game");
      await user.sees("#graph");
      assert.match(await user.shares(), /El Filja[^]*xa1[^]*xb6/);
    },
  );

  visit("in an analysis a pass has a button, and the editor keeps the marks", {}, async (user) => {
    await user.analysesQuietly();
    await user.imports('[Variant "Nerenchi"] [FEN "W.W/.W./.../B....B/.../.../... b 0 1 0 12"]');
    await user.plays("d2");
    await user.sees("#status", "White passes: Black goes again");
    await user.presses("pass");
    await user.sees("#status", "Black to move");

    const marked = "WWW/XB./.../....../.../.../... b 6 7 0 1";
    await user.imports(`[Variant "Cheng San Qi"] [FEN "${marked}"]`);
    await user.reaches(marked);
    await user.presses("edit-position");
    await user.sees("#editor");
    await user.reaches(marked);
  });

  visit("the board and the men are options of their own", {}, async (user) => {
    await user.setsUp("new-game", {
      level: "8",
      movetime: "100",
      color: "white",
      board_shape: "six",
      men: "5",
    });
    await user.reaches(".../.../..../.../... w 5 5 0 1");
    await user.plays("d6");
    await user.sees("#moves > .move:nth-of-type(2)");
    assert.equal((await user.pointsThat(",")).length, 16);
  });
});
