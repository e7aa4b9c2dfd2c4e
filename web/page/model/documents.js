// What users make and the library keeps. A document never changes in place. An edit makes a new
// revision; what follows by itself and can be had again, such as a review or a running clock, does not.

import { contains } from "./tree.js";

/** @import { Draft } from "./draft.js" */
/** @import { PuzzleRun } from "./puzzles.js" */
/** @import { Study } from "./study.js" */

/**
 * @typedef {object} Stamp
 * @property {string} id The same for all revisions.
 * @property {string} revision
 * @property {number} changed The time of the revision; 0 for a copy that nobody has edited.
 * @property {string} name
 * @property {number} [binned] The time when it went to the bin.
 * @property {string} [origin] The id of the study of which it is an earlier version.
 */

/** @typedef {Stamp & {kind: "collection", count: number}} CollectionCard Its games are read when it is opened. */
/** @typedef {Stamp & {kind: "unreadable", text: string}} Unreadable What was stored and could not be used. */
/** @typedef {Study | Draft | PuzzleRun | CollectionCard | Unreadable} Doc */

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");

/** @returns {Stamp} */
export const newStamp = (name = "") => ({ id: newId(), revision: newId(), changed: Date.now(), name });

/**
 * @template {Doc} D
 * @param {D} doc
 * @param {Partial<NoInfer<D>>} changes
 * @returns {D}
 */
export const revise = (doc, changes) => ({ ...doc, ...changes, revision: newId(), changed: Date.now() });

/** @type {(name: string, text: string) => Unreadable} */
export const unreadable = (name, text) => ({ ...newStamp(name), kind: "unreadable", text });

/**
 * A revision as a document of its own, beside another revision that has its id.
 * @template {Doc} D
 * @param {D} doc
 * @returns {D}
 */
export const forkOf = (doc) => ({ ...doc, id: `${doc.id}_${doc.revision}` });

/** @param {Doc} doc */
export function isWorthKeeping(doc) {
  if (doc.changed === 0) return false;
  if (doc.name) return true;
  if (doc.kind === "draft") return Object.keys(doc.men).length > 0;
  if (doc.kind === "puzzles") return doc.source === "file" || (doc.source === "mistakes" && doc.index > 0);
  return doc.kind !== "study" || doc.nodes.length > 1 || Boolean(doc.start ?? doc.nodes[0].comment);
}

/**
 * Whether one study has every move, mark and comment of another.
 * @param {Doc} next
 * @param {Doc} last
 */
export const covers = (next, last) =>
  next.kind === "study" && last.kind === "study" && contains(next.nodes, last.nodes);
