// Reads and writes the browser's storage, which may be full, switched off, or hold anything.

import { newId } from "../model/documents.js";

/** @import { Shape } from "./shapes.js" */
/** @typedef {"localStorage" | "sessionStorage"} Area */

/** The number is the version of what is stored. */
export const PREFIX = "merels.2.";
const UNREADABLE = "merels.unreadable.";

/**
 * @param {Area} area
 * @param {string} prefix
 */
export function keysFrom(area, prefix) {
  try {
    return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/**
 * @param {Area} area
 * @param {string} key
 */
export function readText(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether the browser took it.
 */
export function write(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 */
export function remove(area, key) {
  if (readText(area, key) !== null) window[area].removeItem(key);
}

/**
 * Keeps a text that the page cannot use, for the user to download.
 * @param {string} key Where it was.
 * @param {string} text
 */
export const setAside = (key, text) => write("localStorage", UNREADABLE + newId(), { key, text });

/**
 * An item that is not of its shape is set aside, and counts as missing.
 * @param {Area} area
 * @param {string} key
 * @param {Shape} shape
 * @returns {any}
 */
export function read(area, key, shape) {
  const text = readText(area, key);
  if (text === null) return undefined;
  try {
    const value = JSON.parse(text);
    if (shape(value)) return value;
  } catch {
    // No JSON at all, or nested too deep to check.
  }
  if (setAside(key, text)) remove(area, key);
  return undefined;
}

/** What has been set aside, a line of JSON for each item. */
export const unreadableItems = () =>
  keysFrom("localStorage", UNREADABLE).map((key) => readText("localStorage", key));

export const discardUnreadable = () =>
  keysFrom("localStorage", UNREADABLE).forEach((key) => remove("localStorage", key));
