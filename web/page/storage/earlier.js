// Finds what versions 1 and 2 of the page have left in `localStorage` and `sessionStorage`.

import { unreadable } from "../model/documents.js";
import { fits } from "./shapes.js";
import { fromVersion1 } from "./version1.js";
import { fromVersion2 } from "./version2.js";

/** @import { Setup } from "../types.js" */
/** @import { Contents } from "./backup.js" */
/** @import { Shape } from "./shapes.js" */

/**
 * @typedef {object} Item
 * @property {string} key
 * @property {string} text
 * @property {string} id The same whenever the item is found, so that it is taken over only once.
 */

/** @typedef {(prefix: string, shape: Shape) => (Item & {value: any})[]} Finder This tab's own items come last. */

const KEYS = /^merels\.(1|2|unreadable)\./;

/** @returns {Storage[]} */
function areas() {
  try {
    return [localStorage, sessionStorage];
  } catch {
    return [];
  }
}

/** @param {string} text */
const hashOf = (text) =>
  [...text].reduce((hash, letter) => BigInt.asUintN(64, 131n * hash + BigInt(letter.charCodeAt(0))), 0n);

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * An item that is not of its shape is kept as it is, for the user to download.
 * @param {Setup} setup
 * @returns {{contents: Contents[], forget: () => void}} `forget` is for when the contents are stored.
 */
export function earlierVersions(setup) {
  const found = areas().flatMap((area) =>
    Object.entries(area)
      .filter(([key]) => KEYS.test(key))
      .map(([key, text]) => ({ area, key, text, id: hashOf(key + text).toString(36) })),
  );
  /** @type {Item[]} */
  const damaged = [];
  /** @type {Finder} */
  const find = (prefix, shape) =>
    found
      .filter(({ key }) => key.startsWith(prefix))
      .flatMap((item) => {
        const value = parsed(item.text);
        if (fits(shape, value)) return [{ ...item, value }];
        damaged.push(item);
        return [];
      });
  const contents = [fromVersion1(find, setup), fromVersion2(find)];
  const setAside = find("merels.unreadable.", (value) => value.key.length > 0 && value.text.length >= 0);
  const documents = [...damaged, ...setAside.map(({ id, value }) => ({ id, ...value }))].map(
    ({ id, key, text }) => ({ ...unreadable(String(key), String(text)), id, revision: id }),
  );
  const forget = () =>
    found.splice(0).forEach(({ area, key, text }) => area.getItem(key) === text && area.removeItem(key));
  return { contents: [...contents, { documents, collections: {} }], forget };
}
