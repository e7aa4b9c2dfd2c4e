// What reaches the page as a whole: keys, pasted text, and links.

import { putBack, step } from "./actions/board.js";
import { request, retry } from "./actions/page.js";
import { redo, undo } from "./actions/undo.js";
import { paste } from "./effects/exchange.js";
import { openLink } from "./effects/links.js";

/** @import { Store } from "./model/store.js" */

/** @param {string} id */
const press = (id) => document.getElementById(id)?.click();

/** @type {(store: Store) => Record<string, (() => void) | undefined>} */
const keysOf = ({ act }) => ({
  arrowleft: () => act(step, "previous"),
  arrowright: () => act(step, "next"),
  home: () => act(step, "first"),
  end: () => act(step, "last"),
  escape: () => act(putBack),
  e: () => press("engine-switch"),
  h: () => press("hint"),
  m: () => document.getElementById("move-text")?.focus(),
  "?": () => press("menu"),
  "ctrl+z": () => act(undo),
  "ctrl+shift+z": () => act(redo),
  "ctrl+y": () => act(redo),
});

/** @param {KeyboardEvent} event */
const nameOf = ({ key = "", ctrlKey, metaKey, shiftKey }) =>
  (ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "") + key.toLowerCase();

/** @param {Event} event */
const isForAField = ({ target }) =>
  target instanceof Element && target.closest("input:not([role=switch]), textarea, select, dialog");

/** @param {Store} store */
export function bindShortcuts(store) {
  const keys = keysOf(store);
  document.addEventListener("keydown", (event) => {
    const run = keys[nameOf(event)];
    if (!run || event.defaultPrevented || event.altKey || store.state.dialog || isForAField(event)) return;
    event.preventDefault();
    run();
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !store.state.dialog && !isForAField(event)) store.act(request, paste, text);
  });
  addEventListener("online", () => store.act(retry));

  const followLink = () => location.hash && store.act(request, openLink, location.hash);
  addEventListener("hashchange", followLink);
  followLink();
}
