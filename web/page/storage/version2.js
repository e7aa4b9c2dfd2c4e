// Takes over version 2 of the storage, which had each revision of a document under a key of its own.
// The games of its collections are in the database already.

import { deskOf } from "../model/desk.js";
import { isWorthKeeping } from "../model/documents.js";
import { judgementOf } from "../model/notation.js";
import { SCREENS, openOn } from "../model/work.js";
import * as is from "./shapes.js";

/** @import { Doc } from "../model/documents.js" */
/** @import { MoveNode } from "../model/tree.js" */
/** @import { Work } from "../model/work.js" */
/** @import { Contents } from "./backup.js" */
/** @import { Finder } from "./earlier.js" */

const PREFIX = "merels.2.";

/**
 * A review's mark was among the glyphs. It came first there if the review was made on the page;
 * otherwise nothing tells it from the author's, and it counts as both.
 * @type {(node: MoveNode) => MoveNode}
 */
function withOwnGlyphs(node) {
  const { glyphs, review } = node;
  if (!review) return node;
  const judgement = judgementOf(glyphs);
  return { ...node, glyphs: review.lesson ? glyphs.slice(1) : glyphs, review: { ...review, judgement } };
}

/** @type {(old: any, thought?: number) => any} */
function documentOf(old, thought = 0) {
  if (old.kind !== "study") return { name: "", ...old };
  return { ...old, nodes: old.nodes.map(withOwnGlyphs), match: old.match && { ...old.match, thought } };
}

/** @type {(old: any) => Work} */
const workOf = ({ screen, play, analysis, draft, puzzles, collection, turn, thought }) => ({
  screen,
  play: { ...play, study: documentOf(play.study, thought) },
  analysis: { ...analysis, study: documentOf(analysis.study) },
  draft: documentOf(draft),
  puzzles: { ...puzzles, kind: "puzzles", name: "", revision: puzzles.id, changed: Date.now() },
  collection,
  turn,
});

/** @type {(work: Work) => Doc[]} */
const documentsOf = (work) => SCREENS.flatMap((screen) => openOn(work, screen)?.doc ?? []);

/** @type {(find: Finder) => Contents} */
export function fromVersion2(find) {
  /** @type {(list: string) => Doc[]} */
  const listed = (list) =>
    find(`${PREFIX}${list}.`, (old) => is.doc(documentOf(old))).map(({ value }) => documentOf(value));
  const [kept, binned] = [listed("kept"), listed("binned")];
  const works = find(`${PREFIX}work`, (old) => is.desk(deskOf(workOf(old), new Map())));
  const work = works.map(({ value }) => workOf(value));
  // An open document has the time that its clock has run, and all that a full storage kept off the list.
  const isLatest = (/** @type {Doc} */ doc) =>
    [...kept, ...binned].every(({ id, changed }) => id !== doc.id || changed <= doc.changed);
  const open = work.toReversed().flatMap(documentsOf).filter(isWorthKeeping).filter(isLatest);
  const documents = [
    ...[...open, ...kept].sort((a, b) => b.changed - a.changed),
    ...binned.map((doc) => ({ ...doc, binned: doc.changed || 1 })),
  ];
  const own = work.at(-1);
  return {
    documents,
    collections: {},
    desk: own && deskOf(own, new Map(documents.map((doc) => [doc.id, doc]))),
    preferences: find(`${PREFIX}preferences`, is.preferences).at(-1)?.value,
  };
}
