// Chooses the language. A new one is two files like `en.js` and `coach.en.js`, and a row here.

import { de } from "./de.js";
import { en } from "./en.js";

/** @import { Preferences } from "../model/state.js" */
/** @typedef {typeof en} Texts */

/** @type {Texts[]} */
export const LANGUAGES = [en, de];

/**
 * The language that the user has chosen, or else the first of the browser's that the page has.
 * @param {{preferences: Preferences}} state
 * @returns {Texts}
 */
export function textsOf({ preferences }) {
  const wishes = [preferences.language, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.flatMap((wish) => LANGUAGES.find(({ code }) => code === wish) ?? [])[0] ?? en;
}
