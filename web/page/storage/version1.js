// Takes over version 1 of the storage: one game, one analysis and one draft, for all tabs and again for each.

import { isWorthKeeping } from "../model/documents.js";
import { newDraft } from "../model/draft.js";
import { levelNumber } from "../model/match.js";
import { JUDGEMENTS, glyphsOf, opposite, resultOf } from "../model/notation.js";
import { evalText, studyOf } from "../model/record.js";
import { tagOf } from "../model/study.js";
import { NO_TURN } from "../model/turn.js";
import * as is from "./shapes.js";

/** @import { Setup, Step } from "../types.js" */
/** @import { Doc } from "../model/documents.js" */
/** @import { Preferences } from "../model/state.js" */
/** @import { Study } from "../model/study.js" */
/** @import { Screen } from "../model/work.js" */
/** @import { Contents } from "./backup.js" */
/** @import { Finder } from "./earlier.js" */
/** @import { Shape } from "./shapes.js" */
/** @typedef {{doc?: Doc, moves?: string[], screen?: Screen, preferences?: Partial<Preferences>}} Takeover */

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

/** @type {(old: any) => Step} */
const stepOf = ({ move, glyphs, comment, variations, review }) => ({
  move,
  glyphs,
  comment,
  variations: variations.map((/** @type {any[]} */ line) => line.map(stepOf)),
  review: review && {
    glyphs: glyphsOf(review.judgement),
    comment: `${review.score ? evalText(review.score) : ""} ${review.remark}`,
  },
});

/** @type {(saved: any) => Study} */
function studyIn({ study: { record } }) {
  const study = studyOf({ ...record, steps: record.steps.map(stepOf) });
  return { ...study, bottom: tagOf(study, "Black") === "You" ? "black" : "white" };
}

/** @type {(saved: any, setup: Setup) => Takeover} */
function fromPlay(saved, setup) {
  const study = studyIn(saved);
  const { human, agreed } = saved;
  const level = { skill: Number(saved.opponent.skill), movetime: Number(saved.opponent.movetime) };
  const ending = agreed && { winner: agreed.winner, reason: agreed.winner ? "resignation" : "agreement" };
  const match = { engine: { ...level, color: opposite(human) }, clock: null, thought: 0, ending };
  const doc = { ...study, bottom: human, match, result: ending ? resultOf(ending) : study.result };
  const choices = { level: levelNumber(setup, level), movetime: level.movetime, color: saved.opponent.color };
  return {
    doc,
    moves: saved.study.cursor,
    preferences: { opponent: { ...choices, kind: "engine", clock: "" } },
  };
}

/** @type {(saved: any) => Takeover} */
const fromAnalysis = (saved) => ({
  doc: { ...studyIn(saved), isReviewOwed: saved.review },
  moves: saved.study.cursor,
  preferences: { isEngineOn: saved.engine },
});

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
  editor: [is.fields(is.layout), (saved) => ({ doc: newDraft(saved.rules, saved) })],
  mode: [is.oneOf("play", "analysis", "editor"), (screen) => ({ screen })],
  theme: [is.orNull(is.theme), (theme) => ({ preferences: { theme: theme ?? "" } })],
};

/** @type {(find: Finder, setup: Setup) => Contents} */
export function fromVersion1(find, setup) {
  const takeovers = Object.entries(ITEMS).flatMap(([name, [shape, convert]]) =>
    find(PREFIX + name, shape).map(({ id, value }) => {
      const { doc, ...rest } = convert(value, setup);
      return { ...rest, doc: doc && { ...doc, id, revision: id } };
    }),
  );
  const open = takeovers.flatMap(({ doc, moves = [] }) => (doc ? [{ doc, moves }] : []));
  const screen = takeovers.findLast((one) => one.screen)?.screen ?? "play";
  return {
    documents: open.map(({ doc }) => doc).filter(isWorthKeeping),
    collections: {},
    desk: open.length > 0 ? { screen, open, turn: NO_TURN } : undefined,
    preferences: Object.assign({}, ...takeovers.map(({ preferences }) => preferences)),
  };
}
