// Between a study and the record that the core reads and writes.

import { MAN, glyphsOf, judgementOf } from "./notation.js";
import { newStudy } from "./study.js";
import { ROOT, alternativesTo, childrenOf, endOf, lineFrom, newTree } from "./tree.js";

/** @import { GameRecord, Score, Step, StepReview } from "../types.js" */
/** @import { Study } from "./study.js" */
/** @import { MoveNode, Review } from "./tree.js" */

const EVAL = /^\[%eval (#?)([+-]?\d{1,6}(?:\.\d+)?)\]/;

/** @param {Score} score */
export const evalText = (score) =>
  `[%eval ${"mate" in score ? `#${score.mate}` : (score.cp / MAN).toFixed(2)}]`;

/**
 * The line that begins with the move itself is its refutation.
 * @type {(review: StepReview, played: string) => Review}
 */
function reviewOf({ glyphs = [], comment = "", variations = [] }, played) {
  const [found, isMate, number] = EVAL.exec(comment) ?? [];
  const score = isMate ? { mate: Number(number) } : { cp: Math.round(MAN * Number(number)) };
  const lines = variations.map((line) => line.map(({ move }) => move));
  const best = lines.find(([first]) => first !== played) ?? [];
  const refutation = lines.find(([first]) => first === played)?.slice(1) ?? [];
  const judgement = judgementOf(glyphs);
  return {
    score: found ? score : null,
    judgement,
    lesson: judgement && { best, refutation, motifs: [], values: null },
    remark: comment.replace(EVAL, "").trim(),
    lines: variations,
  };
}

/** @param {GameRecord} record */
export function studyOf({ rules, start, tags, result, intro, outlook, steps }) {
  const nodes = newTree();
  nodes[ROOT].comment = intro;
  // A line is added whole before its variations, so that none of them can take its place.
  const lines = [{ from: ROOT, line: steps }];
  for (const { from, line } of lines) {
    let parent = from;
    for (const { move, glyphs = [], comment = "", variations = [], review, intro: before } of line) {
      for (const variation of variations) lines.push({ from: parent, line: variation });
      const notes = { glyphs, comment, intro: before, review: review && reviewOf(review, move) };
      parent = nodes.push({ parent, move, ...notes }) - 1;
    }
    if (line === steps) nodes[parent].outlook = outlook;
  }
  return newStudy(rules, { start, tags, result, nodes });
}

/** @type {(node: MoveNode, words: string) => StepReview | undefined} */
function writtenReview({ move: played, review }, words) {
  if (!review) return undefined;
  const { score, judgement, lesson, remark = words } = review;
  const taught = lesson ? [lesson.best, lesson.refutation.length ? [played, ...lesson.refutation] : []] : [];
  const lines = taught.filter((line) => line.length > 0).map((line) => line.map((move) => ({ move })));
  return {
    glyphs: glyphsOf(judgement),
    comment: [score && evalText(score), remark].filter(Boolean).join(" "),
    variations: review.lines ?? lines,
  };
}

/**
 * @param {Study} study
 * @param {(node: number) => string} explain A lesson in words.
 * @returns {GameRecord}
 */
export function recordOf({ rules, start, tags, result, nodes }, explain) {
  /** @type {(first: number) => Step[]} */
  const stepsFrom = (first) =>
    lineFrom(nodes, first).map((node) => {
      const { move, glyphs, comment, intro } = nodes[node];
      const variations = alternativesTo(nodes, node).map(stepsFrom);
      return { move, intro, glyphs, comment, variations, review: writtenReview(nodes[node], explain(node)) };
    });
  const [{ comment: intro }, { outlook }] = [nodes[ROOT], nodes[endOf(nodes)]];
  return { rules, start, tags, result, intro, outlook, steps: stepsFrom(childrenOf(nodes, ROOT)[0]) };
}
