// What users make and the saved list keeps. A document never changes: an edit makes a new revision.

import { contains } from "./tree.js";

/** @import { Draft } from "./draft.js" */
/** @import { Study } from "./study.js" */

/**
 * @typedef {object} Stamp
 * @property {string} id The same for all revisions.
 * @property {string} revision
 * @property {number} changed The time of the revision; 0 for a copy that nobody has edited.
 */

/** @typedef {Stamp & {kind: "collection", name: string, count: number}} CollectionCard Its games are stored apart. */
/** @typedef {Study | Draft | CollectionCard} Doc */

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");

/** @returns {Stamp} */
export const newStamp = () => ({ id: newId(), revision: newId(), changed: Date.now() });

/**
 * @template {Doc} D
 * @param {D} doc
 * @param {Partial<NoInfer<D>>} changes
 * @returns {D}
 */
export const revise = (doc, changes) => ({ ...doc, ...changes, revision: newId(), changed: Date.now() });

/** @param {Doc} doc */
export const keyOf = ({ id, revision }) => `${id}.${revision}`;

/** @param {Doc} doc */
export function isWorthKeeping(doc) {
  if (doc.kind === "collection") return true;
  if (doc.changed === 0) return false;
  if (doc.kind === "draft") return Object.keys(doc.men).length > 0;
  return doc.nodes.length > 1 || Boolean(doc.start ?? (doc.name || doc.nodes[0].comment));
}

/**
 * Whether nothing is lost if one revision takes the place of another.
 * @param {Doc} next
 * @param {Doc} last
 */
export const covers = (next, last) =>
  next.kind === "study" && last.kind === "study" ? contains(next.nodes, last.nodes) : isWorthKeeping(next);
