// Checks that a stored value has the shape that the page relies on.

import { SCREENS } from "../model/state.js";

/** @typedef {(value: any) => boolean} Shape */

/** @type {Shape} */
export const text = (value) => typeof value === "string";
/** @type {Shape} */
const number = Number.isFinite;
/** @type {Shape} */
const count = (value) => Number.isInteger(value) && value >= 0;
/** @type {Shape} */
export const flag = (value) => typeof value === "boolean";
/** @type {(pattern: RegExp) => Shape} */
export const matching = (pattern) => (value) => text(value) && pattern.test(value);
/** @type {(...values: unknown[]) => Shape} */
export const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
/** @type {(...shapes: Shape[]) => Shape} */
const either =
  (...shapes) =>
  (value) =>
    shapes.some((shape) => shape(value));
/** @type {(shape: Shape) => Shape} */
export const orNull = (shape) => either(oneOf(null), shape);
/** @type {(shape: Shape) => Shape} */
export const optional = (shape) => either(oneOf(undefined), shape);
/** @type {(shape: Shape) => Shape} */
export const listOf = (shape) => (value) => Array.isArray(value) && value.every(shape);
/** @type {Shape} */
const object = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @type {(shape: Shape) => Shape} */
const mapOf = (shape) => (value) => object(value) && Object.values(value).every(shape);
/** @type {(shapes: Record<string, Shape>, isSound?: Shape) => Shape} */
export const fields =
  (shapes, isSound = () => true) =>
  (value) =>
    object(value) && Object.entries(shapes).every(([name, shape]) => shape(value[name])) && isSound(value);

export const color = oneOf("white", "black");
export const theme = oneOf("", "light", "dark");
const point = matching(/^[a-z]\d$/);
export const move = matching(/^[a-z]\d(-[a-z]\d)?(x[a-z]\d)*$/);
export const moves = listOf(move);
export const glyphs = listOf(count);
export const rules = fields({ variant: text }, mapOf(text));
export const tags = listOf((tag) => listOf(text)(tag) && tag.length === 2);
export const score = orNull(
  either(
    fields({ cp: number }),
    fields({ mate: number }, (one) => !("cp" in one)),
  ),
);
const value = oneOf("win", "draw", "loss");
const game = fields({ rules, start: orNull(text), moves });
const ruledReason = oneOf("two_men", "blocked", "line", "repetition", "no_progress", "full_board");
const reason = either(ruledReason, oneOf("resignation", "agreement", "time"));

const motif = either(
  fields({ kind: oneOf("mill", "double_threat", "double_mill", "missed_mill"), move }),
  fields({ kind: oneOf("shut_in"), points: listOf(point) }),
  fields({ kind: oneOf("loss"), reason: ruledReason }),
  fields({ kind: oneOf("forced_loss"), moves: count }),
  fields({ kind: oneOf("repetition", "counter") }),
);
const lesson = fields({
  best: moves,
  refutation: moves,
  motifs: listOf(motif),
  values: orNull(listOf(value)),
});

const node = fields({
  parent: Number.isInteger,
  move: text,
  glyphs,
  comment: text,
  review: optional(fields({ score, lesson: optional(lesson) })),
  clock: optional(number),
});

/** @type {(one: {parent: number, move: string}, place: number) => boolean} */
const hasPlace = (one, place) =>
  place === 0 ? one.parent === -1 : one.parent >= 0 && one.parent < place && move(one.move);

const stamp = {
  id: matching(/^\w+$/),
  revision: matching(/^\w+$/),
  changed: (/** @type {any} */ time) => count(time) && time < 2 ** 52,
};

const study = fields({
  ...stamp,
  kind: oneOf("study"),
  name: text,
  rules,
  start: orNull(text),
  tags,
  result: orNull(text),
  nodes: (nodes) => listOf(node)(nodes) && nodes.length > 0 && nodes.every(hasPlace),
  bottom: color,
  match: orNull(
    fields({
      engine: orNull(fields({ color, skill: count, movetime: count })),
      clock: orNull(fields({ initial: count, increment: count })),
      ending: orNull(fields({ winner: orNull(color), reason })),
    }),
  ),
  isReviewOwed: flag,
});

/** @type {Shape} */
const hand = (men) => count(men) && men < 100;
export const layout = { rules, men: mapOf(color), hands: fields({ white: hand, black: hand }), turn: color };
const draft = fields({ ...stamp, kind: oneOf("draft"), ...layout });
const card = fields({ ...stamp, kind: oneOf("collection"), name: text, count });

export const doc = either(study, draft, card);

const openStudy = fields({ study, cursor: count }, (open) => open.cursor < open.study.nodes.length);

const puzzles = fields({
  id: text,
  source: oneOf("made", "file", "mistakes"),
  rules,
  list: listOf(fields({ game, value: orNull(value), right: moves, line: moves, played: orNull(move) })),
  index: count,
  attempt: orNull(fields({ move, verdict: oneOf("right", "wrong", "shown", null), lesson: orNull(lesson) })),
  hasFailed: flag,
  solved: count,
});

export const work = fields({
  screen: oneOf(...SCREENS),
  play: (open) => openStudy(open) && open.study.match !== null,
  analysis: openStudy,
  draft,
  puzzles,
  collection: orNull(card),
  deleted: listOf(text),
  turn: fields({ from: orNull(point), to: orNull(point), captures: listOf(point) }),
  thought: number,
});

export const history = fields({ past: listOf(work), future: listOf(work) });

export const preferences = fields({
  language: text,
  theme,
  isEngineOn: flag,
  opponent: fields({
    kind: oneOf("engine", "person"),
    level: (level) => count(level) && level > 0,
    movetime: count,
    color: either(color, oneOf("alternate")),
    clock: matching(/^(\d{1,3}\+\d{1,3})?$/),
  }),
});
