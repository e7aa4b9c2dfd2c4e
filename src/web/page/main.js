// Starts the page, and sees to what belongs to no screen: errors, the theme and shortcuts.

import * as api from "./api.js";
import { App } from "./app.js";
import { byId, messageOf, onClick, toast, typed } from "./dom.js";
import { bindExchange } from "./exchange.js";
import * as store from "./store.js";

/** @type {Record<string, string>} The control that each key works, where it is on show. */
const SHORTCUTS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  e: "engine-switch",
  h: "hint",
  m: "move-text",
  "?": "help",
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, defaultPrevented, altKey, ctrlKey, metaKey } = event;
  const isTyping =
    target instanceof Element && target.closest("input:not([role=switch]), textarea, select, dialog");
  if (!Object.hasOwn(SHORTCUTS, key) || isTyping || defaultPrevented || altKey || ctrlKey || metaKey) return;
  const control = byId(SHORTCUTS[key]);
  if (!control.offsetParent) return;
  event.preventDefault();
  if (control.id === "move-text") control.focus();
  else control.click();
}

/** @param {string | null} theme `null` follows the system. */
function setTheme(theme) {
  document.documentElement.style.colorScheme = theme ?? "";
}

function toggleTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (document.documentElement.style.colorScheme || system) === "dark" ? "light" : "dark";
  const theme = next === system ? null : next;
  store.save("theme", theme);
  setTheme(theme);
}

// Work that was overtaken ends in an `AbortError`; any other failure is the user's to see.
window.addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
  else toast(messageOf(event.reason));
});
document.addEventListener("keydown", onKey);
setTheme(store.load("theme"));
onClick("theme", toggleTheme);
onClick("help", () => typed("help-dialog", HTMLDialogElement).showModal());
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}

api.setup().then((setup) => {
  const app = new App(setup);
  bindExchange(app);
  return app.open(app.mode);
});
