// Between a study and the record that the core reads and writes.

import { MAN } from "./notation.js";
import { newStudy } from "./study.js";
import { ROOT, alternativesTo, childBy, childrenOf, lineFrom, newNode, newTree } from "./tree.js";

/** @import { GameRecord, Score, Step } from "../types.js" */
/** @import { Study } from "./study.js" */
/** @import { MoveNode } from "./tree.js" */

const EVAL = /\[%eval\s+(#?)([+-]?\d{1,6}(?:\.\d+)?)\]/;

/** @param {Score} score */
const evalText = (score) => `[%eval ${"mate" in score ? `#${score.mate}` : (score.cp / MAN).toFixed(2)}]`;

/** @param {string[]} texts */
const joined = (...texts) => texts.filter(Boolean).join(" ");

/**
 * A score in the comment shows that the move has been reviewed.
 * @param {MoveNode} node
 * @param {Step} step
 */
function addNotes(node, { glyphs, comment }) {
  const [found, isMate, number] = EVAL.exec(comment) ?? [];
  const score = isMate ? { mate: Number(number) } : { cp: Math.round(MAN * Number(number)) };
  if (found) node.review ??= { score };
  node.glyphs = [...new Set([...node.glyphs, ...glyphs])];
  node.comment = joined(node.comment, comment.replace(EVAL, "").trim());
}

/**
 * @param {Step[]} steps
 * @param {string} intro
 */
export function treeOf(steps, intro) {
  const nodes = newTree();
  nodes[ROOT].comment = intro;
  /** @type {Map<string, number>} */
  const known = new Map();
  // A line is added whole before its variations, so that none of them can take its place.
  const lines = [{ from: ROOT, line: steps }];
  for (const { from, line } of lines) {
    let parent = from;
    for (const step of line) {
      const node = known.get(`${parent} ${step.move}`) ?? nodes.push(newNode(parent, step.move)) - 1;
      known.set(`${parent} ${step.move}`, node);
      addNotes(nodes[node], step);
      for (const variation of step.variations) lines.push({ from: parent, line: variation });
      parent = node;
    }
  }
  return nodes;
}

/** @param {GameRecord} record */
export const studyOf = ({ rules, start, tags, result, intro, steps }) =>
  newStudy(rules, { start, tags, result, nodes: treeOf(steps, intro) });

/**
 * @param {Study} study
 * @param {(node: number) => string} explain A lesson in words.
 * @returns {GameRecord}
 */
export function recordOf({ rules, start, tags, result, nodes }, explain) {
  /** @type {(node: number) => Step[][]} */
  const betterLine = (node) => {
    const best = nodes[node].review?.lesson?.best ?? [];
    const isNew = best.length > 0 && childBy(nodes, nodes[node].parent, best[0]) === undefined;
    return isNew ? [best.map((move) => ({ move, glyphs: [], comment: "", variations: [] }))] : [];
  };
  /** @type {(first: number) => Step[]} */
  const stepsFrom = (first) =>
    lineFrom(nodes, first).map((node) => {
      const { move, glyphs, comment, review } = nodes[node];
      return {
        move,
        glyphs,
        comment: joined(review?.score ? evalText(review.score) : "", comment, explain(node)),
        variations: [...alternativesTo(nodes, node).map(stepsFrom), ...betterLine(node)],
      };
    });
  return {
    rules,
    start,
    tags,
    result,
    intro: nodes[ROOT].comment,
    steps: stepsFrom(childrenOf(nodes, ROOT)[0]),
  };
}
