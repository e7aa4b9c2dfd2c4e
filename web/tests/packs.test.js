// Perfect play on the static page. No built-in table answers under the rules of the host's pack.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { suite, visit } from "./harness.js";
import { PACK_RULES, smallPack } from "./hosts.js";
import { PHONE } from "./user.js";

const STATIC = { needs: ["static"], device: PHONE };
const TAGS = '[Variant "six"]\n[Flying "on"]\n';

const isPart = (url) => url.endsWith(".part");

async function seesAllValues(user) {
  await user.imports(`${TAGS}1. d6 *`);
  await user.clicks("#moves > .move");
  await user.sees("#engine-detail", "Proven by the tables");
  await user.sees("#values button:nth-of-type(15)");
}

suite("packs", () => {
  visit(
    "a download breaks off, goes on after a reload, and plays with the host gone",
    { ...STATIC, isShort: true },
    async (user, { host }) => {
      await user.sees("#offline", /Ready/);
      const asked = [];
      host.fails = (url) => isPart(url) && asked.push(url) > 2 && "cut";
      await user.presses("open-packs", "get-pack-0");
      await user.sees("dialog #failure");
      await user.reloads();
      const stored = asked.slice(0, 2);
      asked.length = 0;
      host.fails = (url) => isPart(url) && asked.push(url) < 0;
      await user.presses("open-packs");
      await user.sees("#get-pack-0", "Resume");
      await user.presses("get-pack-0");
      await user.sees("#packs", "In use");
      assert(asked.length === 2 && !asked.some((url) => stored.includes(url)), asked.join());

      host.fails = () => "cut";
      await user.page.close();
      const later = await user.opensTab();
      await later.setsUp("new-game", { game: "six", ...PACK_RULES, level: "8", color: "black" });
      await later.sees("#status", "Black to place");
      await seesAllValues(later);

      await later.presses("open-packs", "remove-pack-0", "confirm");
      await later.sees("#packs", "to download");
      await later.presses("close-dialog");
      await later.sees("#lines li");
      await later.seesNo("#values");
    },
  );

  visit("a pack of one's own is kept, and another file is refused", STATIC, async (user) => {
    const bytes = readFileSync(smallPack());
    await user.presses("open-packs");
    for (const [bad, cause] of [
      [Buffer.from("1. d6 f4"), "not a Merels table or pack"],
      [bytes.subarray(0, -1), "damaged"],
    ]) {
      await user.picks("#pack-file", bad);
      await user.sees("dialog #notice", cause);
    }
    await user.picks("#pack-file", bytes);
    await user.sees("#packs", "In use");
    await user.reloads();
    await seesAllValues(user);
    await user.imports("1. d6 *", "nine");
    await user.sees("#lines li");
    await user.seesNo(".problem");
  });
});
