// The list of saved games and studies, its bin, and the backup.

import { askForName } from "../../actions/dialogs.js";
import { bin, openSaved, removeForGood } from "../../actions/library.js";
import { askFirst, inform, noteConditions, offerUndo, request } from "../../actions/page.js";
import { downloadAll, downloadBackup, restoreBackup } from "../../effects/exchange.js";
import { listsOf } from "../../model/library.js";
import { COLORS, resultText } from "../../model/notation.js";
import { gameAt } from "../../model/study.js";
import { endOf } from "../../model/tree.js";
import { askToPersist } from "../../storage/session.js";
import { gameTitle, playerName } from "../../texts/phrases.js";
import { html, nothing, repeat } from "../../vendor/lit-html.js";
import { button, iconButton } from "../controls.js";
import { mayLoseWork, messages, standing } from "../messages.js";

/** @import { Doc } from "../../model/documents.js" */
/** @import { Study } from "../../model/study.js" */
/** @import { Page } from "../controls.js" */
/** @typedef {{title: string, facts: (string | null)[]}} Summary */

/** Of a game's opening, to tell it from others. */
const PLIES_SHOWN = 6;

/** @type {(page: Page, study: Study) => Summary} */
function studySummary({ state, t }, study) {
  const { moves } = gameAt(study, endOf(study.nodes));
  const names = COLORS.map((color) => playerName(state, study, color));
  const players = names.some(Boolean) ? `: ${names.map((name) => name ?? "?").join(" – ")}` : "";
  return {
    title: t.library.kinds[study.match ? "game" : "study"] + players,
    facts: [
      gameTitle(state, study.rules),
      study.start,
      moves.length ? t.library.plies(moves.length) : "",
      resultText(study.result ?? ""),
      moves.slice(0, PLIES_SHOWN).join(" "),
    ],
  };
}

/** @type {(page: Page, doc: Doc) => Summary} */
function summary(page, doc) {
  const { state, t } = page;
  const { kinds, games, puzzles } = t.library;
  switch (doc.kind) {
    case "study":
      return studySummary(page, doc);
    case "draft":
      return {
        title: kinds.draft,
        facts: [gameTitle(state, doc.rules), Object.keys(doc.men).sort().join(" ")],
      };
    case "puzzles":
      return { title: kinds.puzzles, facts: [puzzles(doc.list.length), t.puzzles.solved(doc.solved)] };
    default:
      return { title: kinds.collection, facts: "count" in doc ? [games(doc.count)] : [] };
  }
}

/**
 * The bin would need room, and would free none.
 * @type {(page: Page, doc: Doc, title: string) => void}
 */
function remove({ state, act, t }, { id }, title) {
  const { forGoodTitle, noRoom, forGood, deleted } = t.library;
  if (!state.conditions.isFull) return act((next) => offerUndo(bin(next, id), deleted(title)));
  act(askFirst, { title: forGoodTitle, text: noRoom(title), label: forGood }, (next) =>
    removeForGood(next, [id]),
  );
}

/** @type {(page: Page, docs: Doc[], id: string) => unknown} */
function list(page, docs, id) {
  const { act, t } = page;
  const dates = new Intl.DateTimeFormat(t.code, { dateStyle: "medium", timeStyle: "short" });
  const row = (/** @type {Doc} */ doc) => {
    const { title: kind, facts } = summary(page, doc);
    const title = doc.name || kind;
    const tools = [
      {
        id: `rename-${doc.id}`,
        icon: "edit",
        label: t.library.renameOne(title),
        run: () => act(askForName, doc),
      },
      {
        id: `delete-${doc.id}`,
        icon: "delete",
        label: t.library.delete(title),
        run: () => remove(page, doc, title),
      },
    ];
    const details = [dates.format(doc.changed), doc.origin && t.library.earlier, ...facts];
    return html`<li>
      <button type="button" class="entry-button" @click=${() => act(openSaved, doc.id)}>
        <strong>${title}</strong>
        <span>${details.filter(Boolean).join(" · ")}</span>
      </button>
      ${doc.binned ? nothing : tools.map(iconButton)}
    </li>`;
  };
  return html`<ul id=${id} class="entries">
    ${repeat(docs, (doc) => doc.id, row)}
  </ul>`;
}

/** @type {(page: Page, docs: Doc[]) => unknown} */
function binList(page, docs) {
  const { act, t } = page;
  const words = { title: t.library.forGoodTitle, text: t.library.forGoodText, label: t.library.forGood };
  const ids = docs.map(({ id }) => id);
  // Another tab may bring one back while the question stands.
  const empty = () =>
    act(askFirst, words, (next) =>
      removeForGood(
        next,
        ids.filter((id) => next.library.documents.get(id)?.binned),
      ),
    );
  return html`<details id="bin">
    <summary>${t.library.bin} (${docs.length})</summary>
    <p class="aside">${t.library.binHelp}</p>
    ${list(page, docs, "binned")}
    ${button({ id: "empty-bin", label: t.library.emptyBin, run: empty }, "secondary")}
  </details>`;
}

/** @param {Page} page */
function advice({ act, t }) {
  const ask = async () => {
    await askToPersist((answer) => act(noteConditions, answer));
    act((state) => inform(state, state.conditions.isEvictable ? t.storage.notPromised : ""));
  };
  return html`<div id="evictable" class="message">
    <p>${t.storage.advice}</p>
    ${button({ id: "persist", label: t.storage.askAgain, run: ask }, "secondary")}
  </div>`;
}

/** @type {(page: Page, hasGames: boolean) => unknown} */
function commands({ state, act, t }, hasGames) {
  const pick = (/** @type {Event} */ { target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.files?.[0]) act(request, restoreBackup, field.files[0]);
    field.value = "";
  };
  const isEnabled = state.library.documents.size > 0;
  const all = [
    { id: "backup", label: t.library.backup, isEnabled, run: () => act(request, downloadBackup) },
    { id: "restore", label: t.library.restore, run: () => document.getElementById("backup-file")?.click() },
    {
      id: "download-all",
      label: t.library.downloadAll,
      isEnabled: hasGames,
      run: () => act(request, downloadAll),
    },
  ];
  return html`<div class="commands">
    ${all.map((command) => button(command, "secondary"))}
    <input type="file" id="backup-file" hidden @change=${pick} />
  </div>`;
}

/** @param {Page} page */
export function savedScreen(page) {
  const { state, t } = page;
  const { kept, binned } = listsOf(state.library.documents);
  const hasGames = kept.some(({ kind }) => kind === "study" || kind === "collection");
  return html`<main class="sheet card">
    ${messages(page)}
    <div class="padded">
      <h2>${t.library.saved}</h2>
      <p class="aside">${t.library.help}</p>
      ${commands(page, hasGames)} ${mayLoseWork(page) ? advice(page) : nothing}
      ${kept.length ? list(page, kept, "saved") : html`<p>${t.library.nothing}</p>`}
      ${binned.length ? binList(page, binned) : nothing} ${standing(page, true)}
    </div>
  </main>`;
}
