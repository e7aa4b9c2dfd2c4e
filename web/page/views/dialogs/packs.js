// The dialog of perfect play: the packs to download, those that are here, and one of the user's own.

import { askFirst, noteConditions, request, showDialog } from "../../actions/page.js";
import { openPack, removePack } from "../../effects/packs.js";
import { closestGame } from "../../model/rules.js";
import { ruleWord } from "../../texts/phrases.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { button } from "../controls.js";
import { frame } from "./frame.js";

/** @import { PackCard } from "../../types.js" */
/** @import { Command, Page } from "../controls.js" */

/** @type {(page: Page, pack: PackCard, number: number) => Command[]} */
function commands({ state, act, t }, { name, size, stored }, number) {
  const { downloading } = state.conditions;
  const download = (/** @type {string | null} */ wanted) => () =>
    act(noteConditions, { downloading: wanted });
  if (downloading === name)
    return [{ id: `pause-pack-${number}`, label: t.packs.pause, run: download(null) }];
  const words = { title: t.packs.removeTitle, text: t.packs.removeText(name), label: t.packs.remove };
  const remove = () =>
    act(askFirst, words, (next) => showDialog(request(next, removePack, name), { name: "packs" }));
  const label = stored > 0 ? t.packs.resume : t.page.download;
  return [
    ...(stored < size
      ? [{ id: `get-pack-${number}`, label, isEnabled: downloading === null, run: download(name) }]
      : []),
    ...(stored > 0 ? [{ id: `remove-pack-${number}`, label: t.packs.remove, run: remove }] : []),
  ];
}

/** @type {(page: Page, pack: PackCard, number: number) => unknown} */
function row(page, pack, number) {
  const { state, t } = page;
  const { game, isExact } = closestGame(state.setup, pack.rules);
  const title = ruleWord(t, game.name, game.title);
  const megabytes = (/** @type {number} */ bytes) =>
    (bytes / 1e6).toLocaleString(t.code, { maximumFractionDigits: pack.size < 1e7 ? 1 : 0 });
  const isBegun = pack.stored > 0 || state.conditions.downloading === pack.name;
  const amount =
    pack.stored === pack.size
      ? t.packs.inUse
      : isBegun
        ? t.packs.partly(megabytes(pack.stored))
        : t.packs.offered;
  const notes = [
    pack.name,
    ...(isExact ? [] : [t.packs.otherRules]),
    ...(pack.whole ? [] : [t.packs.endings]),
  ];
  const progress = html`<progress aria-label=${title} max=${pack.size} value=${pack.stored}></progress>`;
  return html`<li>
    <p><b>${title}</b> (${notes.join(", ")})<br />${amount(megabytes(pack.size))}</p>
    ${isBegun && pack.stored < pack.size ? progress : nothing}
    <div>${commands(page, pack, number).map((command) => button(command, "secondary"))}</div>
  </li>`;
}

/** @param {Page} page */
export function packsDialog(page) {
  const { state, act, t } = page;
  const packs = state.conditions.packs ?? [];
  const pick = (/** @type {Event} */ { target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    const file = field.files?.[0];
    if (file) act(request, openPack, file);
    field.value = "";
  };
  const body = html`<p>${t.packs.about} ${packs.length === 0 ? t.packs.none : nothing}</p>
    <ul id="packs">
      ${packs.map((pack, number) => row(page, pack, number))}
    </ul>
    <div class="fields">
      <label class="wide">${t.packs.own}<input type="file" id="pack-file" @change=${pick} /></label>
    </div>`;
  return frame(page, t.packs.title, body);
}
