// A second tap never acts on what the first has brought up, and a tap that slips is still one.

import assert from "node:assert/strict";
import { suite, visit } from "./harness.js";
import { PHONE } from "./user.js";

const TWICE = { times: 2 };
const DOUBLE_CLICK = { clickCount: 2 };

/** Puts a button of the page right under a dialog's, as a phone's layout may. */
const putUnder = (page, below, above) =>
  page.evaluate(
    ([hidden, shown]) => {
      const { x, y, width, height } = document.getElementById(shown).getBoundingClientRect();
      const box = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
      document.getElementById("panel").style.containerType = "normal";
      document.getElementById(hidden).style.cssText = `position: fixed; z-index: 9; ${box}`;
    },
    [below, above],
  );

suite("taps", () => {
  visit("a double tap in a dialog reaches nothing behind it", { device: PHONE }, async (user, { page }) => {
    await user.presses("new-game");
    await user.fillsIn({ kind: "person" });
    await putUnder(page, "resign", "confirm");
    await user.taps("#confirm", TWICE);
    await user.seesNo("dialog[open]");
    await page.locator("#resign").evaluate((button) => (button.style.cssText = ""));
    await user.plays("d6", "tap");

    await user.presses("new-game");
    await putUnder(page, "take-back", "close-dialog");
    await user.taps("#close-dialog", TWICE);
    await user.pauses();
    assert.deepEqual(await user.mainLine(), ["d6"]);
    await user.taps("#take-back");
    await user.seesNo("#moves .move");
  });

  visit("a capture made twice plays no other move", { device: PHONE }, async (user, { page }) => {
    await user.setsUp("new-game", { kind: "person" });
    await user.plays("a7 b6 d7 d2", "tap");
    const doubles = [
      () => user.taps(user.point("b6"), TWICE),
      () => user.clicks(user.point("b6"), DOUBLE_CLICK),
      () =>
        user
          .point("b6")
          .focus()
          .then(() => Promise.all([1, 2].map(() => page.keyboard.press("Enter")))),
    ];
    for (const double of doubles) {
      await user.taps(user.point("g7"), TWICE);
      await user.sees("#status", "Take a black man");
      await double();
      await user.sees("#status", "Black to place");
      await user.pauses();
      assert.deepEqual(await user.mainLine(), ["a7", "b6", "d7", "d2", "g7xb6"]);
      await user.presses("take-back");
      await user.sees("#status", "White to place");
    }
  });

  visit("a double click deletes one thing, and steps twice", { isShort: true }, async (user) => {
    await user.analysesQuietly();
    await user.plays("d6 f4 b4 g4 a1");
    await user.clicks("#delete", DOUBLE_CLICK);
    assert.deepEqual(await user.mainLine(), ["d6", "f4", "b4", "g4"]);
    await user.clicks("#previous", DOUBLE_CLICK);
    await user.sees("#moves [aria-current]", "f4");
    for (const text of ["a1", "a4", "a7"])
      await user.pastes(text).then(() => user.sees("#moves > .move", text));
    await user.lists();
    await user.clicks("#saved [id^=delete]");
    await user.clicks("#saved [id^=delete]", DOUBLE_CLICK);
    assert.equal((await user.lists()).length, 2);
  });

  visit("a tap that slips picks up the man", { device: PHONE }, async (user) => {
    await user.analysesQuietly();
    await user.imports("WW./..W/W../....../B../B../B.B w 0 0 0 20");
    await user.sees("#status", "White to move");
    for (const [i, slip] of [0, 4, 7, 10, 13, 15, 19].entries()) {
      const name = ["a7", "c5"][i % 2];
      await user.taps(user.point(name), { slip });
      await user.pauses();
      assert.deepEqual(await user.pointsThat("selected"), [name], `${slip} pixels`);
    }
  });
});
