// All of the user's documents as this tab knows them, and its changes that storage has yet to take.

import { covers, isWorthKeeping, newId } from "./documents.js";

/** @import { Collection } from "../types.js" */
/** @import { Doc } from "./documents.js" */

/**
 * @typedef {object} Change
 * @property {Doc | null} doc None for one that is to go.
 * @property {string[]} known The revision that was stored, and those made here since. Storage that
 *   holds any other holds another tab's work.
 * @property {Collection} [games] Of a collection that is new.
 */

/**
 * @typedef {object} Library
 * @property {Map<string, Doc>} documents By their ids.
 * @property {Map<string, Change>} unsaved
 */

/** @param {Doc | null | undefined} doc */
export const revisionOf = (doc) => doc?.revision ?? "";

/**
 * Whether a change has more than a review or a clock in it.
 * @param {Change} change
 */
export const isEdit = ({ known }) => known.length > 1;

/**
 * @template V
 * @param {Map<string, V>} map
 * @param {[string, V | null | undefined][]} entries One with no value is removed.
 */
export function mapWith(map, entries) {
  const changed = new Map(map);
  for (const [key, value] of entries) {
    if (value) changed.set(key, value);
    else changed.delete(key);
  }
  return changed;
}

/**
 * @param {Library} library
 * @param {{id: string, doc: Doc | null, games?: Collection}[]} writes
 * @returns {Library}
 */
export function written({ documents, unsaved }, writes) {
  /** @type {(write: (typeof writes)[number]) => [string, Change]} */
  const changeOf = ({ id, doc, games }) => {
    const earlier = unsaved.get(id);
    const known = earlier?.known ?? [revisionOf(documents.get(id))];
    const isNew = known.at(-1) !== revisionOf(doc);
    return [id, { doc, known: isNew ? [...known, revisionOf(doc)] : known, games: games ?? earlier?.games }];
  };
  return {
    documents: mapWith(
      documents,
      writes.map(({ id, doc }) => [id, doc]),
    ),
    unsaved: mapWith(unsaved, writes.map(changeOf)),
  };
}

/**
 * Takes in a document as it now is. If a study has lost moves or notes, its last revision goes to the
 * bin, and stays there until the study has them all again.
 * @param {Library} library
 * @param {Doc} doc
 * @returns {Library}
 */
export function filed(library, doc) {
  const [{ id }, last, isKept] = [doc, library.documents.get(doc.id), isWorthKeeping(doc)];
  if (!last && !isKept) return library;
  /** @type {Parameters<typeof written>[1]} */
  const writes = [{ id, doc: isKept ? doc : null }];
  if (last?.revision === doc.revision) return written(library, writes);
  const versions = [...library.documents.values()].filter(({ origin }) => origin === id);
  if (last?.kind === "study" && ![doc, ...versions].some((one) => covers(one, last))) {
    const version = { ...last, id: newId(), origin: id, binned: Date.now() };
    writes.unshift({ id: version.id, doc: version });
  }
  for (const version of versions) if (covers(doc, version)) writes.push({ id: version.id, doc: null });
  return written(library, writes);
}

/**
 * The latest first.
 * @param {Library["documents"]} documents
 */
export function listsOf(documents) {
  const all = [...documents.values()].sort((a, b) => (b.binned ?? b.changed) - (a.binned ?? a.changed));
  const readable = all.filter(({ kind }) => kind !== "unreadable");
  return { kept: readable.filter(({ binned }) => !binned), binned: readable.filter(({ binned }) => binned) };
}

/** @param {Library} library */
export const unreadableIn = ({ documents }) =>
  [...documents.values()].filter((doc) => doc.kind === "unreadable");
