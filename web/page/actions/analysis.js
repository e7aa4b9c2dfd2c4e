// The analysis board: free moves for both sides, notes, and the review.

import { revise } from "../model/documents.js";
import { moverAt } from "../model/notation.js";
import { withWork } from "../model/state.js";
import { withFinding, withNotes, withTree } from "../model/study.js";
import { ROOT, endOf, follow, mainLine, promote, prune } from "../model/tree.js";
import { closeDialog } from "./page.js";

/** @import { Finding } from "../types.js" */
/** @import { State } from "../model/state.js" */
/** @import { OpenStudy, Study } from "../model/study.js" */

/** @type {(state: State, edit: (open: OpenStudy) => Partial<OpenStudy>) => State} */
function edited(state, edit) {
  const { analysis } = state.work;
  return withWork(state, { analysis: { ...analysis, ...edit(analysis) } });
}

/**
 * The study that was open stays in the saved list.
 * @type {(state: State, study: Study, cursor?: number) => State}
 */
export const analyse = (state, study, cursor = endOf(study.nodes)) =>
  withWork(closeDialog(state), { screen: "analysis", analysis: { study, cursor } });

/** @type {(state: State, moves: string[], from?: number) => State} */
export const playLine = (state, moves, from = state.work.analysis.cursor) =>
  edited(state, ({ study }) => withTree(study, follow(study.nodes, from, moves)));

/** @type {(state: State) => State} */
export const promoteVariation = (state) =>
  edited(state, ({ study, cursor }) => withTree(study, promote(study.nodes, cursor)));

/** @type {(state: State) => State} */
export const deleteMove = (state) =>
  edited(state, ({ study, cursor }) => (cursor === ROOT ? {} : withTree(study, prune(study.nodes, cursor))));

/** @type {(state: State, name: string, comment: string) => State} */
export const writeNotes = (state, name, comment) =>
  edited(closeDialog(state), ({ study, cursor }) => ({
    study: withNotes({ ...study, name: name.trim() }, cursor, { comment: comment.trim() }),
  }));

/** @type {(state: State, isReviewOwed: boolean) => State} */
export const oweReview = (state, isReviewOwed) =>
  edited(state, ({ study }) => ({ study: revise(study, { isReviewOwed }) }));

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
    return { study: revise(study, { nodes }) };
  });
