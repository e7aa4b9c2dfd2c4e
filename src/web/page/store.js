// Keeps the page's state over a reload. A tab has its own; a new tab takes up the latest.

import { toast } from "./dom.js";

/** The number is the version of what is stored. */
const PREFIX = "merels.1.";

/**
 * @template T
 * @param {string} key
 * @returns {T | null}
 */
export function load(key) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

let warned = false;

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    sessionStorage.setItem(PREFIX + key, text);
    localStorage.setItem(PREFIX + key, text);
  } catch {
    if (!warned) toast("The browser refuses to store this game. Export it before you reload.");
    warned = true;
  }
}
