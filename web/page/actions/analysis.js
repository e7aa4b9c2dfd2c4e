// The analysis board: free moves for both sides, notes, and the review.

import { revise } from "../model/documents.js";
import { moverAt } from "../model/notation.js";
import { withWork } from "../model/state.js";
import { isPlayed, newStudy, withFinding, withNotes, withTree } from "../model/study.js";
import { ROOT, endOf, follow, followAside, mainLine, promote, prune } from "../model/tree.js";
import { textsOf } from "../texts/index.js";
import { closeDialog, offerUndo } from "./page.js";

/** @import { Finding } from "../types.js" */
/** @import { State } from "../model/state.js" */
/** @import { OpenStudy, Study } from "../model/study.js" */

/** @param {Study} study */
const movesOf = ({ nodes }) =>
  mainLine(nodes)
    .map((node) => nodes[node].move + nodes[node].glyphs)
    .join(" ");

/**
 * An edit that would change the moves or marks of a game as it was played is made in a copy, which is no game.
 * @type {(state: State, edit: (open: OpenStudy) => Partial<OpenStudy>) => State}
 */
function edited(state, edit) {
  const { analysis } = state.work;
  const { study, cursor } = { ...analysis, ...edit(analysis) };
  if (!isPlayed(study) || movesOf(study) === movesOf(analysis.study))
    return withWork(state, { analysis: { study, cursor } });
  const t = textsOf(state).analysis;
  const copy = newStudy(study.rules, {
    ...study,
    name: study.name && t.copyOf(study.name),
    tags: [],
    result: null,
  });
  return offerUndo(withWork(state, { analysis: { study: copy, cursor } }), t.copied);
}

/**
 * The study that was open stays in the saved list.
 * @type {(state: State, study: Study, cursor?: number) => State}
 */
export const analyse = (state, study, cursor = endOf(study.nodes)) =>
  withWork(closeDialog(state), { screen: "analysis", analysis: { study, cursor } });

/** @type {(state: State, moves: string[]) => State} */
export const playLine = (state, moves) =>
  edited(state, ({ study, cursor }) =>
    withTree(study, (isPlayed(study) ? followAside : follow)(study.nodes, cursor, moves)),
  );

/** @type {(state: State, moves: string[], from: number) => State} */
export const playLesson = (state, moves, from) =>
  edited(state, ({ study }) => withTree(study, followAside(study.nodes, from, moves)));

/** @type {(state: State) => State} */
export const promoteVariation = (state) =>
  edited(state, ({ study, cursor }) => withTree(study, promote(study.nodes, cursor)));

/** @type {(state: State) => State} */
export function deleteMove(state) {
  const { study, cursor } = state.work.analysis;
  if (cursor === ROOT) return state;
  const told = offerUndo(state, textsOf(state).analysis.deleted(study.nodes[cursor].move));
  return edited(told, () => withTree(study, prune(study.nodes, cursor)));
}

/** @type {(state: State, comment: string) => State} */
export const writeComment = (state, comment) =>
  edited(closeDialog(state), ({ study, cursor }) => ({
    study: withNotes(study, cursor, { comment: comment.trim() }),
  }));

/** @type {(state: State) => State} */
export const oweReview = (state) =>
  edited(state, ({ study }) => ({ study: revise(study, { isReviewOwed: true }) }));

/** @type {(state: State) => State} */
export const endReview = (state) =>
  edited(state, ({ study }) => ({ study: { ...study, isReviewOwed: false } }));

/**
 * A move is judged once, so that its mark and its words never disagree.
 * @type {(state: State, firstPly: number, findings: Finding[]) => State}
 */
export const noteFindings = (state, firstPly, findings) =>
  edited(state, ({ study }) => {
    const [line, nodes] = [mainLine(study.nodes), [...study.nodes]];
    for (const finding of findings) {
      const [node, mover] = [line[finding.ply], moverAt(firstPly + finding.ply - 1)];
      if (node && !nodes[node].review) nodes[node] = withFinding(nodes[node], mover, finding);
    }
    return { study: { ...study, nodes } };
  });
