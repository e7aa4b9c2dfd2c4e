// What has gone wrong, and what can be done about it. Messages take room of their own and cover nothing.

import { closeCollection, removeForGood } from "../actions/library.js";
import {
  askFirst,
  dropFailedRequests,
  inform,
  request,
  retry,
  showDialog,
  showScreen,
} from "../actions/page.js";
import { mayUndo, undo } from "../actions/undo.js";
import { download, downloadBackup } from "../effects/exchange.js";
import { unreadableIn } from "../model/library.js";
import { html, nothing } from "../vendor/lit-html.js";
import { button, iconButton } from "./controls.js";

/** @import { Command, Page } from "./controls.js" */

/** @type {(id: string, text: string, commands: Command[]) => unknown} */
const problem = (id, text, commands) =>
  html`<div id=${id} class="message problem">
    <p>${text}</p>
    ${commands.map((one) => button(one, "secondary"))}
  </div>`;

/** @param {Page} page */
function failure({ state: { failures, requests }, act, t }) {
  const [cause] = Object.values(failures);
  if (cause === undefined) return nothing;
  const commands = [{ id: "retry", label: t.page.retry, run: () => act(retry) }];
  if (Object.keys(failures).some((name) => name in requests)) {
    commands.push({ id: "give-up", label: t.page.cancel, run: () => act(dropFailedRequests) });
  }
  return problem("failure", t.page.failed(cause), commands);
}

/** @param {Page} page */
function unreadable({ state, act, t }) {
  const items = unreadableIn(state.library);
  if (items.length === 0) return nothing;
  const lines = () => items.map(({ name, text }) => `${JSON.stringify({ key: name, text })}\n`);
  const save = () => download("merels-unreadable.jsonl", lines().join(""));
  const words = { title: t.library.forGoodTitle, text: t.library.forGoodText, label: t.storage.discard };
  const ids = items.map(({ id }) => id);
  const discard = () => act(askFirst, words, (next) => removeForGood(next, ids));
  return problem("unreadable", t.storage.unreadable, [
    { id: "download-unreadable", label: t.page.download, run: save },
    { id: "discard-unreadable", label: t.storage.discard, run: discard },
  ]);
}

/** @param {Page} page */
function notice({ state, act, t }) {
  if (!state.notice) return nothing;
  const { text, kind } = state.notice;
  const offer = { id: "undo-notice", label: t.page.undo, run: () => act(undo) };
  return html`<div id="notice" class="message ${kind}">
    <p>${text}</p>
    ${kind === "undoable" && mayUndo(state) ? button(offer, "secondary") : nothing}
    ${iconButton({ id: "dismiss", icon: "close", label: t.page.close, run: () => act(inform, "") })}
  </div>`;
}

/**
 * While a dialog is open, it shows what concerns it.
 * @param {Page} page
 */
export const dialogMessages = (page) =>
  html`<div class="messages" role="alert">${failure(page)}${notice(page)}</div>`;

/** @param {Page} page */
export function messages(page) {
  const { state, act, t } = page;
  const backup = { id: "rescue", label: t.library.backup, run: () => act(request, downloadBackup) };
  return html`<div class="messages" role="alert">
    ${state.conditions.isFull ? problem("unsaved", t.storage.unsaved, [backup]) : nothing} ${unreadable(page)}
    ${state.dialog ? nothing : [failure(page), notice(page)]}
  </div>`;
}

/** @param {Page} page */
export const mayLoseWork = ({ state }) => state.conditions.isEvictable && state.library.documents.size > 0;

/**
 * What holds for as long as it is shown, and needs no answer now.
 * @param {Page} page
 * @param {boolean} [hasAdvice] Whether the screen says in full that work may be lost.
 */
export function standing(page, hasAdvice) {
  const { state, act, t } = page;
  const { offline, packs } = state.conditions;
  const advise = () => act((next) => showScreen(closeCollection(next), "library"));
  const evictable = html`<p id="evictable">
    ${t.storage.evictable} ${button({ id: "advice", label: t.storage.whatToDo, run: advise })}
  </p>`;
  const isPerfect = packs?.some(({ size, stored }) => stored === size);
  const perfect = html`<p id="perfect">
    ${isPerfect ? t.packs.isOn : nothing}
    ${button({ id: "open-packs", label: t.packs.title, run: () => act(showDialog, { name: "packs" }) })}
  </p>`;
  return html`<div id="standing" role="status">
    ${mayLoseWork(page) && !hasAdvice ? evictable : nothing}
    ${offline ? html`<p id="offline">${t.storage.offline[offline]}</p>` : nothing}
    ${packs ? perfect : nothing}
  </div>`;
}
