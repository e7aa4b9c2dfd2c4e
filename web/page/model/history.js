// What this tab can undo in one document. A history ends in a revision, and counts only while that is
// the document's latest, so undo never reaches what was done elsewhere.

/** @import { Doc } from "./documents.js" */
/** @typedef {{doc: Doc, cursor: number}} Step */

/**
 * @typedef {object} History
 * @property {string} revision
 * @property {Step[]} past The latest last.
 * @property {Step[]} future The next last.
 */

export const MOST_STEPS = 200;

/**
 * @param {Map<string, History>} histories By the ids of their documents.
 * @param {Doc} doc
 * @returns {History}
 */
export function historyOf(histories, { id, revision }) {
  const history = histories.get(id);
  return history?.revision === revision ? history : { revision, past: [], future: [] };
}

/** @type {(history: History, step: Step) => History} */
export const withStep = (history, step) => ({
  ...history,
  past: [...history.past, step].slice(-MOST_STEPS),
  future: [],
});
