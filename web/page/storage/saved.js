// The saved list. Each revision has a key of its own and is never written over, so no tab can undo
// another's work: two that edit one document at once leave two revisions.

import { covers, isWorthKeeping, keyOf } from "../model/documents.js";
import { PREFIX, keysFrom, read, remove, unreadableItems, write } from "./items.js";
import * as shapes from "./shapes.js";

/** @import { Doc } from "../model/documents.js" */
/** @import { SavedList } from "../model/state.js" */

const AREA = "localStorage";
const KEPT = `${PREFIX}kept.`;
/** What was deleted, and revisions with moves or comments that their successors lack. */
const BINNED = `${PREFIX}binned.`;
const MOST_BINNED = 50;

/**
 * @param {string} prefix
 * @returns {Doc[]} The latest first.
 */
const readAll = (prefix) =>
  keysFrom(AREA, prefix)
    .flatMap((key) => read(AREA, key, shapes.doc) ?? [])
    .sort((a, b) => b.changed - a.changed);

/** @returns {SavedList} */
export const readSaved = () => ({
  kept: readAll(KEPT),
  binned: readAll(BINNED),
  unreadable: unreadableItems().length,
});

/** @param {Doc} doc */
const binnedRevisions = ({ id }) => readAll(`${BINNED}${id}.`);

/**
 * @param {Doc} doc
 * @returns {boolean} Whether the browser took it.
 */
export function keep(doc) {
  if (!isWorthKeeping(doc)) return true;
  if (!write(AREA, KEPT + keyOf(doc), doc)) return false;
  for (const old of binnedRevisions(doc)) if (covers(doc, old)) remove(AREA, BINNED + keyOf(old));
  return true;
}

/** @param {Doc} doc */
function bin(doc) {
  const isThere = binnedRevisions(doc).some((other) => covers(other, doc));
  // Its time becomes that of the removal, so that it is the last to fall out.
  if (isThere || write(AREA, BINNED + keyOf(doc), { ...doc, changed: Date.now() }))
    remove(AREA, KEPT + keyOf(doc));
  if (keysFrom(AREA, BINNED).length <= MOST_BINNED) return;
  for (const old of readAll(BINNED).slice(MOST_BINNED)) remove(AREA, BINNED + keyOf(old));
}

/**
 * Takes a revision off the list, once its successor is on it.
 * @param {Doc} last
 * @param {Doc} next
 */
export function supersede(last, next) {
  if (!isWorthKeeping(last)) return;
  if (covers(next, last) && isWorthKeeping(next)) remove(AREA, KEPT + keyOf(last));
  else bin(last);
}

/** @param {string} key */
export function binByKey(key) {
  const doc = read(AREA, KEPT + key, shapes.doc);
  if (doc) bin(doc);
}

/** @param {string} key */
export function restoreByKey(key) {
  const doc = read(AREA, BINNED + key, shapes.doc);
  if (doc) keep(doc);
}

export const emptyBin = () => keysFrom(AREA, BINNED).forEach((key) => remove(AREA, key));
