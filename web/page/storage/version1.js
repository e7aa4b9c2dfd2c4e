// Takes over what the page of release 1.0 stored: one game, one analysis and one draft, for all
// tabs and again for each.

import { newDraft } from "../model/draft.js";
import { levelNumber } from "../model/match.js";
import { JUDGEMENTS, opposite, resultOf, withJudgement } from "../model/notation.js";
import { studyOf } from "../model/record.js";
import { tagOf } from "../model/study.js";
import { ROOT, childBy, follow } from "../model/tree.js";
import { read, readText, remove } from "./items.js";
import { keep } from "./saved.js";
import * as is from "./shapes.js";

/** @import { Setup } from "../types.js" */
/** @import { Doc } from "../model/documents.js" */
/** @import { Preferences, Work } from "../model/state.js" */
/** @import { OpenStudy } from "../model/study.js" */
/** @import { MoveNode } from "../model/tree.js" */
/** @import { Shape } from "./shapes.js" */
/** @typedef {{doc?: Doc, work?: Partial<Work>, preferences?: Partial<Preferences>}} Takeover */

const PREFIX = "merels.1.";

/** @type {Shape} */
const steps = is.listOf(
  is.fields({
    move: is.move,
    glyphs: is.glyphs,
    comment: is.text,
    variations: is.listOf((line) => steps(line)),
    review: is.optional(
      is.fields({ score: is.score, judgement: is.oneOf(undefined, ...JUDGEMENTS), remark: is.text }),
    ),
  }),
);
const maybeText = is.orNull(is.text);
const savedStudy = is.fields({
  record: is.fields({
    rules: is.rules,
    start: maybeText,
    tags: is.tags,
    result: maybeText,
    intro: is.text,
    steps,
  }),
  cursor: is.moves,
});
const digits = is.matching(/^\d{1,9}$/);
const opponent = is.fields({
  color: is.oneOf("alternate", "white", "black"),
  skill: digits,
  movetime: digits,
});

/**
 * A review stood beside the move's own notes. Its mark and its remark now go among them.
 * @param {MoveNode[]} nodes
 * @param {number} from
 * @param {any[]} line
 */
function addReviews(nodes, from, line) {
  let parent = from;
  for (const { move, review, variations } of line) {
    for (const variation of variations) addReviews(nodes, parent, variation);
    parent = childBy(nodes, parent, move) ?? ROOT;
    if (!review) continue;
    const node = nodes[parent];
    node.review = { score: review.score };
    node.glyphs = withJudgement(node.glyphs, review.judgement);
    if (!node.comment.includes(review.remark)) node.comment = `${node.comment} ${review.remark}`.trim();
  }
}

/** @type {(saved: any) => OpenStudy} */
function openStudy({ record, cursor }) {
  const study = studyOf(record);
  addReviews(study.nodes, ROOT, record.steps);
  const { nodes, node } = follow(study.nodes, ROOT, cursor);
  return {
    study: { ...study, nodes, bottom: tagOf(study, "Black") === "You" ? "black" : "white" },
    cursor: node,
  };
}

/** @type {(saved: any, setup: Setup) => Takeover} */
function fromPlay(saved, setup) {
  const { study, cursor } = openStudy(saved.study);
  const { human, agreed } = saved;
  const level = { skill: Number(saved.opponent.skill), movetime: Number(saved.opponent.movetime) };
  const ending = agreed && { winner: agreed.winner, reason: agreed.winner ? "resignation" : "agreement" };
  const match = { engine: { ...level, color: opposite(human) }, clock: null, ending };
  const doc = { ...study, bottom: human, match, result: ending ? resultOf(ending) : study.result };
  const choices = { level: levelNumber(setup, level), movetime: level.movetime, color: saved.opponent.color };
  return {
    doc,
    work: { play: { study: doc, cursor }, thought: 0 },
    preferences: { opponent: { ...choices, kind: "engine", clock: "" } },
  };
}

/** @type {(saved: any) => Takeover} */
function fromAnalysis(saved) {
  const { study, cursor } = openStudy(saved.study);
  const doc = { ...study, isReviewOwed: saved.review };
  return { doc, work: { analysis: { study: doc, cursor } }, preferences: { isEngineOn: saved.engine } };
}

/** @type {(saved: any) => Takeover} */
function fromEditor(saved) {
  const draft = newDraft(saved.rules, saved);
  return { doc: draft, work: { draft } };
}

/** @type {Record<string, [Shape, (saved: any, setup: Setup) => Takeover]>} */
const ITEMS = {
  play: [
    is.fields({
      study: savedStudy,
      human: is.color,
      opponent,
      agreed: is.orNull(is.fields({ winner: is.orNull(is.color) })),
    }),
    fromPlay,
  ],
  analysis: [is.fields({ study: savedStudy, engine: is.flag, review: is.flag }), fromAnalysis],
  editor: [is.fields(is.layout), fromEditor],
  mode: [is.oneOf("play", "analysis", "editor"), (screen) => ({ work: { screen } })],
  theme: [is.orNull(is.theme), (theme) => ({ preferences: { theme: theme ?? "" } })],
};

/**
 * Moves each item into the saved list. One that the browser has no room for stays where it is.
 * @param {Setup} setup
 * @returns {Takeover[]} This tab's own last.
 */
export function takeOverVersion1(setup) {
  return Object.entries(ITEMS).flatMap(([name, [shape, convert]]) => {
    const key = PREFIX + name;
    if (readText("sessionStorage", key) === readText("localStorage", key)) remove("sessionStorage", key);
    return /** @type {const} */ (["localStorage", "sessionStorage"]).flatMap((area) => {
      const saved = read(area, key, shape);
      if (saved === undefined) return [];
      const takeover = convert(saved, setup);
      if (!takeover.doc || keep(takeover.doc)) remove(area, key);
      return [takeover];
    });
  });
}
