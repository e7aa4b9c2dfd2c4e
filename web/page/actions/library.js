// The saved list, its bin, and collections.

import { WHOLE_COLLECTION } from "../model/collection.js";
import { covers, forkOf, revise } from "../model/documents.js";
import { workOf } from "../model/desk.js";
import { written } from "../model/library.js";
import { withWork } from "../model/state.js";
import { endOf } from "../model/tree.js";
import { closed, openOn, screenOf, screenWith, withOpen } from "../model/work.js";
import { closeDialog, learn } from "./page.js";

/** @import { Collection } from "../types.js" */
/** @import { Browsing } from "../model/collection.js" */
/** @import { CollectionCard, Doc } from "../model/documents.js" */
/** @import { State } from "../model/state.js" */
/** @import { Contents } from "../storage/backup.js" */

/** @type {(state: State, writes: Parameters<typeof written>[1]) => State} */
const write = (state, writes) => ({ ...state, library: written(state.library, writes) });

/** @type {(state: State, doc: Doc, games?: Collection) => State} */
export const keep = (state, doc, games) => write(state, [{ id: doc.id, doc, games }]);

/** @type {(state: State, changes: Partial<Browsing>) => State} */
export const browse = (state, changes) => ({ ...state, browsing: { ...state.browsing, ...changes } });

/** @type {(state: State, doc: Doc) => State} */
function show(state, doc) {
  const work = withOpen(state.work, { doc, cursor: doc.kind === "study" ? endOf(doc.nodes) : 0 });
  return { ...closeDialog(state), work: { ...work, screen: screenOf(doc) }, browsing: WHOLE_COLLECTION };
}

/** @type {(state: State, card: CollectionCard, games: Collection) => State} */
export const addCollection = (state, card, games) =>
  show(keep(learn("collection", card.id, games)(state), card, games), card);

/** @type {(state: State) => State} */
export const closeCollection = (state) => withWork(state, { collection: null });

/** @type {(doc: Doc) => Doc} */
const outOfBin = (doc) => (doc.binned ? revise(doc, { binned: undefined, origin: undefined }) : doc);

/**
 * What is in the bin comes back to the list. An earlier version then stands beside the latest.
 * @type {(state: State, id: string) => State}
 */
export function openSaved(state, id) {
  const doc = state.library.documents.get(id);
  return doc ? { ...show(state, outOfBin(doc)), notice: null } : state;
}

/** @type {(state: State, id: string) => State} */
export function bringBack(state, id) {
  const doc = state.library.documents.get(id);
  return doc?.binned && state.work.screen === "library" ? keep(state, outOfBin(doc)) : openSaved(state, id);
}

/** @type {(state: State, id: string) => State} */
export function close(state, id) {
  const screen = screenWith(state.work, id);
  return screen ? { ...state, work: closed(state.setup, state.work, screen) } : state;
}

/** @type {(state: State, id: string, name: string) => State} */
export function rename(state, id, name) {
  const [screen, saved] = [screenWith(state.work, id), state.library.documents.get(id)];
  const open = screen && openOn(state.work, screen);
  const named = (/** @type {Doc} */ doc) => revise(doc, { name: name.trim() });
  if (open) return { ...state, work: withOpen(state.work, { ...open, doc: named(open.doc) }) };
  return saved ? keep(state, named(saved)) : state;
}

/** @type {(state: State, id: string) => State} */
export function bin(state, id) {
  const doc = state.library.documents.get(id);
  if (!doc) return state;
  const binned = { ...revise(doc, { binned: Date.now() }), changed: doc.changed };
  return { ...keep(close(state, id), binned), regret: id };
}

/** @type {(state: State, ids: string[]) => State} */
export const removeForGood = (state, ids) => ({
  ...write(
    ids.reduce(close, state),
    ids.map((id) => ({ id, doc: null })),
  ),
  regret: null,
});

/** @type {(doc: Doc, present: Doc) => boolean} */
function addsTo(doc, present) {
  if (doc.revision === present.revision) return false;
  if (Boolean(doc.binned) !== Boolean(present.binned) || (doc.name && doc.name !== present.name)) return true;
  if (doc.kind !== "study" || present.kind !== "study") return doc.kind !== "collection";
  return !covers(present, doc) || Boolean(doc.result && doc.result !== present.result);
}

/**
 * Adds what a backup or an earlier version of the storage holds, and writes over nothing. A document
 * that is here in another revision comes beside it, unless it has nothing that the other lacks.
 * @type {(state: State, contents: Contents) => State}
 */
export function takeIn(state, { documents, collections, desk, preferences }) {
  const all = new Map(state.library.documents);
  const writes = documents.flatMap((original) => {
    const present = all.get(original.id);
    const doc = present ? forkOf(original) : original;
    if (all.has(doc.id) || (present && !addsTo(original, present))) return [];
    all.set(doc.id, doc);
    return [{ id: doc.id, doc, games: collections[original.id] }];
  });
  return {
    ...write(state, writes),
    work: desk ? workOf(state.setup, desk, all) : state.work,
    preferences: { ...state.preferences, ...preferences },
  };
}
