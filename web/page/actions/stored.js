// What storage tells a tab: that it has taken a change, or that another tab has made one.

import { forkOf } from "../model/documents.js";
import { isEdit, mapWith, revisionOf, written } from "../model/library.js";
import { gameAt } from "../model/study.js";
import { endOf, nodeAfter } from "../model/tree.js";
import { openOn, screenWith, withOpen } from "../model/work.js";
import { textsOf } from "../texts/index.js";
import { close } from "./library.js";
import { inform } from "./page.js";

/** @import { Doc } from "../model/documents.js" */
/** @import { Step } from "../model/history.js" */
/** @import { Change } from "../model/library.js" */
/** @import { State } from "../model/state.js" */

/** @type {(state: State, taken: [string, Change][]) => State} */
export function noteSaved(state, taken) {
  const { documents, unsaved } = state.library;
  /** @type {(entry: [string, Change]) => [string, Change | undefined]} */
  const rest = ([id, change]) => {
    const later = unsaved.get(id);
    const isDone = !later || later === change;
    return [id, isDone ? undefined : { doc: later.doc, known: later.known.slice(change.known.length - 1) }];
  };
  return { ...state, library: { documents, unsaved: mapWith(unsaved, taken.map(rest)) } };
}

/** @type {(open: Step, doc: Doc) => number} */
function cursorIn({ doc: old, cursor }, doc) {
  if (old.kind !== "study" || doc.kind !== "study") return 0;
  if (old.revision === doc.revision) return cursor;
  const same = cursor === endOf(old.nodes) ? undefined : nodeAfter(doc.nodes, gameAt(old, cursor).moves);
  return same ?? endOf(doc.nodes);
}

/**
 * Shows a document in the place of the one with this id, if that is open.
 * @type {(state: State, id: string, doc: Doc | undefined) => State}
 */
function replaceOpen(state, id, doc) {
  const screen = screenWith(state.work, id);
  const open = screen && openOn(state.work, screen);
  if (!open) return state;
  if (doc && !doc.binned && doc.kind === open.doc.kind)
    return { ...state, work: withOpen(state.work, { doc, cursor: cursorIn(open, doc) }) };
  const next = close(state, id);
  return screen === state.work.screen ? inform(next, textsOf(state).storage.deletedElsewhere) : next;
}

/**
 * Two tabs have changed one document at once. This tab's goes on as a document of its own.
 * @type {(state: State, doc: Doc) => State}
 */
function fork(state, doc) {
  const own = forkOf(doc);
  const next = {
    ...replaceOpen(state, doc.id, own),
    library: written(state.library, [{ id: own.id, doc: own }]),
    histories: mapWith(state.histories, [[own.id, state.histories.get(doc.id)]]),
  };
  return inform(next, textsOf(state).storage.bothKept);
}

/** @type {(state: State, id: string, stored: Doc | undefined) => State} */
export function learnStored(state, id, stored) {
  const change = state.library.unsaved.get(id);
  if (change?.known.includes(revisionOf(stored))) return state;
  if (!stored && !state.library.documents.has(id) && !change) return state;
  const edited = change && isEdit(change) && change.doc?.kind !== "collection" ? change.doc : null;
  const next = edited ? fork(state, edited) : state;
  const { documents, unsaved } = next.library;
  const library = { documents: mapWith(documents, [[id, stored]]), unsaved: mapWith(unsaved, [[id, null]]) };
  return replaceOpen({ ...next, library }, id, stored);
}
