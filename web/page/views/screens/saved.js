// The list of saved games and studies.

import { deleteSaved, learnSaved, openSaved } from "../../actions/library.js";
import { request } from "../../actions/page.js";
import { downloadAll } from "../../effects/exchange.js";
import { keyOf } from "../../model/documents.js";
import { COLORS, resultText } from "../../model/notation.js";
import { gameAt } from "../../model/study.js";
import { endOf } from "../../model/tree.js";
import { emptyBin, readSaved } from "../../storage/saved.js";
import { gameTitle, playerName } from "../../texts/phrases.js";
import { guard, html, nothing, repeat } from "../../vendor/lit-html.js";
import { button, iconButton } from "../controls.js";
import { messages } from "../messages.js";

/** @import { Doc } from "../../model/documents.js" */
/** @import { Page } from "../controls.js" */

/** Of a game's opening, to tell it from others. */
const PLIES_SHOWN = 6;

/** @type {(page: Page, doc: Doc) => {title: string, facts: string[]}} */
function summary({ state, t }, doc) {
  const { kinds } = t.library;
  if (doc.kind === "collection")
    return { title: doc.name || kinds.collection, facts: [t.library.games(doc.count)] };
  const game = gameTitle(state, doc.rules);
  if (doc.kind === "draft")
    return { title: kinds.draft, facts: [game, Object.keys(doc.men).sort().join(" ")] };
  const { moves } = gameAt(doc, endOf(doc.nodes));
  const names = COLORS.map((color) => playerName(state, doc, color));
  const players = names.some(Boolean) ? `: ${names.map((name) => name ?? "?").join(" – ")}` : "";
  return {
    title: doc.name || `${doc.match ? kinds.game : kinds.study}${players}`,
    facts: [
      game,
      t.library.plies(moves.length),
      resultText(doc.result ?? ""),
      moves.slice(0, PLIES_SHOWN).join(" "),
    ],
  };
}

/** @type {(page: Page, docs: Doc[], id: string, mayDelete: boolean) => unknown} */
function list(page, docs, id, mayDelete) {
  const { act, t } = page;
  const dates = new Intl.DateTimeFormat(t.code, { dateStyle: "medium", timeStyle: "short" });
  const row = (/** @type {Doc} */ doc) => {
    const { title, facts } = summary(page, doc);
    const remove = {
      id: `delete-${keyOf(doc)}`,
      icon: "delete",
      label: t.library.delete(title),
      run: () => act(deleteSaved, doc),
    };
    return html`<li>
      <button type="button" class="entry-button" @click=${() => act(openSaved, doc)}>
        <strong>${title}</strong>
        <span>${[dates.format(doc.changed), ...facts].filter(Boolean).join(" · ")}</span>
      </button>
      ${mayDelete ? iconButton(remove) : nothing}
    </li>`;
  };
  return html`<ul id=${id} class="entries">
    ${guard([docs, t], () => repeat(docs, keyOf, row))}
  </ul>`;
}

/** @param {Page} page */
function bin(page) {
  const { state, act, t } = page;
  const empty = () => {
    emptyBin();
    act(learnSaved, readSaved());
  };
  return html`<details id="bin">
    <summary>${t.library.bin} (${state.saved.binned.length})</summary>
    <p class="aside">${t.library.binHelp}</p>
    ${list(page, state.saved.binned, "binned", false)}
    ${button({ id: "empty-bin", label: t.library.emptyBin, run: empty }, "secondary")}
  </details>`;
}

/** @param {Page} page */
export function savedScreen(page) {
  const { state, act, t } = page;
  const { kept, binned } = state.saved;
  const all = {
    id: "download-all",
    icon: "import",
    label: t.library.downloadAll,
    run: () => act(request, downloadAll),
  };
  return html`<main class="sheet card">
    ${messages(page)}
    <div class="padded">
      <h2>${t.library.saved}</h2>
      <p class="aside">${t.library.help}</p>
      ${kept.length ? list(page, kept, "saved", true) : html`<p>${t.library.nothing}</p>`}
      ${kept.some(({ kind }) => kind === "study") ? button(all, "secondary") : nothing}
      ${binned.length ? bin(page) : nothing}
    </div>
  </main>`;
}
