// A tab's work as it is stored. A document of the library is there by its id alone, so that it
// always opens as it now is.

import { gameAt } from "./study.js";
import { endOf, nodeAfter } from "./tree.js";
import { NO_TURN } from "./turn.js";
import { SCREENS, firstWork, openOn, withOpen } from "./work.js";

/** @import { Setup } from "../types.js" */
/** @import { Doc } from "./documents.js" */
/** @import { Library } from "./library.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Screen, Work } from "./work.js" */

/**
 * @typedef {object} Desk
 * @property {Screen} screen
 * @property {{doc: Doc | string, moves: string[]}[]} open With the moves that lead to the position on show.
 * @property {Turn} turn
 */

/** @type {(work: Work, documents: Library["documents"]) => Desk} */
export function deskOf(work, documents) {
  const open = SCREENS.flatMap((screen) => openOn(work, screen) ?? []).map(({ doc, cursor }) => ({
    doc: documents.has(doc.id) ? doc.id : doc,
    moves: doc.kind === "study" ? gameAt(doc, cursor).moves : [],
  }));
  return { screen: work.screen, open, turn: work.turn };
}

/** @type {(setup: Setup, desk: Desk, documents: Library["documents"]) => Work} */
export function workOf(setup, { screen, open, turn }, documents) {
  let [work, isSame] = [{ ...firstWork(setup), screen }, true];
  for (const { doc: stored, moves } of open) {
    const doc = typeof stored === "string" ? documents.get(stored) : (documents.get(stored.id) ?? stored);
    const cursor = doc?.kind === "study" ? nodeAfter(doc.nodes, moves) : 0;
    isSame &&= Boolean(doc) && cursor !== undefined;
    if (!doc || doc.binned) continue;
    work = withOpen(work, { doc, cursor: cursor ?? (doc.kind === "study" ? endOf(doc.nodes) : 0) });
  }
  return { ...work, turn: isSame ? turn : NO_TURN };
}
