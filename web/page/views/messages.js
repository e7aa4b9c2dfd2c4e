// What has gone wrong, and what can be done about it. Messages take room of their own and cover nothing.

import { learnSaved } from "../actions/library.js";
import { dropFailedRequests, inform, retry } from "../actions/page.js";
import { download } from "../effects/exchange.js";
import { discardUnreadable, unreadableItems } from "../storage/items.js";
import { readSaved } from "../storage/saved.js";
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
  if (state.saved.unreadable === 0) return nothing;
  const save = () => download("merels-unreadable.jsonl", `${unreadableItems().join("\n")}\n`);
  const discard = () => {
    discardUnreadable();
    act(learnSaved, readSaved());
  };
  return problem("unreadable", t.storage.unreadable, [
    { id: "download-unreadable", label: t.page.download, run: save },
    { id: "discard-unreadable", label: t.storage.discard, run: discard },
  ]);
}

/** @param {Page} page */
function notice({ state, act, t }) {
  if (!state.notice) return nothing;
  return html`<div id="notice" class="message ${state.notice.isProblem ? "problem" : ""}">
    <p>${state.notice.text}</p>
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
  const { state, t } = page;
  return html`<div class="messages" role="alert">
    ${state.isUnsaved ? problem("unsaved", t.storage.unsaved, []) : nothing} ${unreadable(page)}
    ${state.dialog ? nothing : [failure(page), notice(page)]}
  </div>`;
}
