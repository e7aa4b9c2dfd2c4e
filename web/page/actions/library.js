// The saved list, and collections.

import { WHOLE_COLLECTION } from "../model/collection.js";
import { keyOf } from "../model/documents.js";
import { documentsOf, firstWork, withWork } from "../model/state.js";
import { gameAt } from "../model/study.js";
import { ROOT, childBy, endOf } from "../model/tree.js";
import { analyse } from "./analysis.js";
import { closeDialog } from "./page.js";
import { resume } from "./play.js";

/** @import { Browsing } from "../model/collection.js" */
/** @import { CollectionCard, Doc } from "../model/documents.js" */
/** @import { SavedList, State } from "../model/state.js" */
/** @import { OpenStudy, Study } from "../model/study.js" */

/** @type {(state: State, saved: SavedList) => State} */
export const learnSaved = (state, saved) => ({ ...state, saved });

/** @type {(state: State, collection: CollectionCard | null) => State} */
export const showCollection = (state, collection) => ({
  ...withWork(closeDialog(state), { screen: "library", collection }),
  browsing: WHOLE_COLLECTION,
});

/** @type {(state: State, changes: Partial<Browsing>) => State} */
export const browse = (state, changes) => ({ ...state, browsing: { ...state.browsing, ...changes } });

/** @type {(state: State, doc: Doc) => State} */
export function openSaved(state, doc) {
  if (doc.kind === "collection") return showCollection(state, doc);
  if (doc.kind === "draft") return withWork(state, { screen: "editor", draft: doc });
  return doc.match ? resume(state, doc) : analyse(state, doc);
}

/**
 * Puts an empty document in the place of one that is open.
 * @type {(state: State, doc: Doc) => State}
 */
export function close(state, doc) {
  const { play, analysis, draft } = firstWork(state.setup);
  const blanks = [{ play, thought: 0 }, { analysis }, { draft }, { collection: null }];
  const place = documentsOf(state.work).findIndex((open) => keyOf(open) === keyOf(doc));
  return place < 0 ? state : withWork(state, blanks[place]);
}

/** @type {(state: State, doc: Doc) => State} */
export const deleteSaved = (state, doc) =>
  withWork(close(state, doc), { deleted: [...state.work.deleted, keyOf(doc)] });

/**
 * @param {OpenStudy} open
 * @param {Study} study A later revision.
 * @returns {OpenStudy}
 */
function inRevision({ study: old, cursor }, study) {
  if (cursor === endOf(old.nodes)) return { study, cursor: endOf(study.nodes) };
  /** @type {number | undefined} */
  let node = ROOT;
  for (const move of gameAt(old, cursor).moves)
    node = node === undefined ? node : childBy(study.nodes, node, move);
  return { study, cursor: node ?? endOf(study.nodes) };
}

/**
 * Takes up what another tab has made of the documents that are open here.
 * @type {(state: State) => State}
 */
export function catchUp(state) {
  const { work, saved } = state;
  /** @type {<D extends Doc>(doc: D) => D | undefined} */
  const successor = (doc) => {
    const revisions = saved.kept.filter(({ id, kind }) => id === doc.id && kind === doc.kind);
    const isCurrent = revisions.some(({ revision }) => revision === doc.revision);
    return isCurrent ? undefined : /** @type {typeof doc | undefined} */ (revisions[0]);
  };
  // After a refusal to store, it is the list that is behind.
  if (state.isUnsaved || !documentsOf(work).some(successor)) return state;
  const [play, analysis] = [successor(work.play.study), successor(work.analysis.study)];
  return withWork(state, {
    ...(play && { play: inRevision(work.play, play), thought: 0 }),
    ...(analysis && { analysis: inRevision(work.analysis, analysis) }),
    draft: successor(work.draft) ?? work.draft,
  });
}
