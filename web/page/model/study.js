// A game with its variations and notes, whether it is being played or analysed.

import { newStamp, revise } from "./documents.js";
import { seenBy } from "./notation.js";
import { ROOT, newTree, pathTo } from "./tree.js";

/** @import { Color, Finding, Game, Level, Reason, Rules } from "../types.js" */
/** @import { Stamp } from "./documents.js" */
/** @import { Lesson, MoveNode } from "./tree.js" */

/** @typedef {{winner: Color | null, reason: Reason | "resignation" | "agreement" | "time"}} Ending */
/** @typedef {{initial: number, increment: number}} TimeControl In milliseconds. */

/**
 * @typedef {object} Match How a game is played.
 * @property {(Level & {color: Color}) | null} engine None if two people play.
 * @property {TimeControl | null} clock
 * @property {number} thought The milliseconds that the side to move has used.
 * @property {Ending | null} ending
 */

/**
 * @typedef {object} StudyFields
 * @property {"study"} kind
 * @property {Rules} rules
 * @property {string | null} start
 * @property {[string, string][]} tags
 * @property {string | null} result Of the game as it was played, whatever has been tried since.
 * @property {MoveNode[]} nodes
 * @property {Color} bottom The side whose strip is below the board.
 * @property {Match | null} match
 * @property {boolean} isReviewOwed
 */

/** @typedef {Stamp & StudyFields} Study */
/** @typedef {{study: Study, cursor: number}} OpenStudy */

/** Of the better line that a lesson gives. */
const BEST_PLIES = 6;

/**
 * @param {Rules} rules
 * @param {Partial<Study>} [fields]
 * @returns {Study}
 */
export const newStudy = (rules, fields) => ({
  kind: "study",
  rules,
  start: null,
  tags: [],
  result: null,
  nodes: newTree(),
  bottom: "white",
  match: null,
  isReviewOwed: false,
  ...fields,
  ...newStamp(fields?.name),
});

/**
 * @param {Study} study
 * @returns {OpenStudy}
 */
export const atStart = (study) => ({ study, cursor: ROOT });

/**
 * @param {Study} study
 * @param {number} node
 * @returns {Game}
 */
export const gameAt = ({ rules, start, nodes }, node) => ({
  rules,
  start,
  moves: pathTo(nodes, node).map((step) => nodes[step].move),
});

/**
 * A tag's value, unless it only says that it is unknown.
 * @param {Study} study
 * @param {string} name
 */
export function tagOf({ tags }, name) {
  const value = tags.find(([key]) => key === name)?.[1];
  return value && !/^[?.]*$/.test(value) ? value : undefined;
}

/**
 * Whether its main line is a game that people played, which analysis leaves as it is.
 * @param {Study} study
 */
export const isPlayed = (study) => Boolean(study.result ?? tagOf(study, "White") ?? tagOf(study, "Black"));

/**
 * Takes over the outcome of an operation on the tree.
 * @param {Study} study
 * @param {{nodes: MoveNode[], node: number}} tree
 * @returns {OpenStudy}
 */
export const withTree = (study, { nodes, node }) => ({
  study: nodes === study.nodes ? study : revise(study, { nodes }),
  cursor: node,
});

/**
 * @param {Study} study
 * @param {number} node
 * @param {Partial<MoveNode>} notes
 */
export const withNotes = (study, node, notes) =>
  revise(study, { nodes: study.nodes.with(node, { ...study.nodes[node], ...notes }) });

/**
 * @param {Finding} finding
 * @returns {Lesson}
 */
export const lessonOf = ({ pv, refutation = [], motifs = [], expected, played_expected, ...proven }) => ({
  best: pv.slice(0, BEST_PLIES),
  refutation,
  motifs,
  values: expected && played_expected ? [expected, played_expected] : null,
  isLikely: !(proven.value && proven.played_value),
});

/**
 * @param {MoveNode} node
 * @param {Color} mover
 * @param {Finding} finding
 * @returns {MoveNode}
 */
export function withFinding(node, mover, finding) {
  const { played_score: score, judgement } = finding;
  const lesson = judgement && lessonOf(finding);
  return { ...node, review: { score: score ? seenBy(afterMove(score), mover) : null, judgement, lesson } };
}

/**
 * A win is a move shorter once its first move is made.
 * @param {import("../types.js").Score} score The mover's.
 */
const afterMove = (score) => ("mate" in score && score.mate > 1 ? { mate: score.mate - 1 } : score);
