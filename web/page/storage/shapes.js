// Checks that a stored value has the shape that the page relies on.

import { JUDGEMENTS } from "../model/notation.js";
import { SCREENS } from "../model/work.js";
import { coach } from "../texts/coach.en.js";

/** @typedef {(value: any) => boolean} Shape */

/**
 * A check that throws, such as one of a value that is nested too deep, has failed.
 * @type {(shape: Shape, value: unknown) => boolean}
 */
export function fits(shape, value) {
  try {
    return shape(value);
  } catch {
    return false;
  }
}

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
/** @type {(names: object) => Shape} */
const keyOf = (names) => oneOf(...Object.keys(names));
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
export const move = matching(/^([a-z]\d(-[a-z]\d)?(x[a-z]\d)*|x[a-z]\d|pass)$/);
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
  fields({ kind: oneOf("mill", "intervention", "double_threat", "double_mill", "missed_mill"), move }),
  fields({ kind: oneOf("lost_point", "threat", "blocked"), move }),
  fields({ kind: oneOf("missed_double_threat", "missed_threat", "wrong_man", "hasty_mill"), move }),
  fields({ kind: oneOf("no_room", "gives_room"), slides: count, best_slides: count }),
  fields({ kind: oneOf("unblocks"), point }),
  fields({ kind: oneOf("shut_in", "frees"), points: listOf(point) }),
  fields({ kind: oneOf("loss"), reason: ruledReason }),
  fields({ kind: oneOf("forced_loss", "out_of_moves"), moves: count }),
  fields({ kind: oneOf("repetition", "counter") }),
);
const lesson = fields({
  best: moves,
  refutation: moves,
  motifs: listOf(motif),
  values: orNull(listOf(value)),
});

/** @type {Shape} */
const lines = listOf(listOf(fields({ move, variations: optional((inner) => lines(inner)) })));
const review = fields({
  score,
  judgement: oneOf(undefined, ...JUDGEMENTS),
  lesson: optional(lesson),
  remark: optional(text),
  lines: optional(lines),
});

const node = fields({
  parent: Number.isInteger,
  move: text,
  glyphs,
  comment: text,
  intro: optional(text),
  review: optional(review),
  outlook: optional(text),
  clock: optional(number),
});

/** @type {(one: {parent: number, move: string}, place: number) => boolean} */
const hasPlace = (one, place) =>
  place === 0 ? one.parent === -1 : one.parent >= 0 && one.parent < place && move(one.move);

const id = matching(/^\w+$/);
/** @type {Shape} */
const time = (milliseconds) => count(milliseconds) && milliseconds < 2 ** 52;
const stamp = { id, revision: id, changed: time, name: text, binned: optional(time), origin: optional(id) };

export const study = fields({
  ...stamp,
  kind: oneOf("study"),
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
      thought: number,
      ending: orNull(fields({ winner: orNull(color), reason })),
    }),
  ),
  isReviewOwed: flag,
});

/** @type {Shape} */
const hand = (men) => count(men) && men < 100;
export const layout = { rules, men: mapOf(color), hands: fields({ white: hand, black: hand }), turn: color };
const draft = fields({
  ...stamp,
  kind: oneOf("draft"),
  ...layout,
  marks: optional(listOf(point)),
  ledger: optional(text),
});
const card = fields({ ...stamp, kind: oneOf("collection"), count });
const unreadable = fields({ ...stamp, id: text, kind: oneOf("unreadable"), text });

const puzzle = fields({
  game,
  value: orNull(value),
  right: moves,
  line: moves,
  played: orNull(move),
  about: optional(fields({ phase: keyOf(coach.phases), theme: keyOf(coach.themes), difficulty: count })),
  topic: optional(keyOf(coach.lesson.steps)),
});
const attempt = fields({
  move,
  verdict: oneOf("right", "wrong", "shown", null),
  lesson: orNull(lesson),
  step: optional(count),
});
const puzzles = fields({
  ...stamp,
  kind: oneOf("puzzles"),
  source: oneOf("made", "file", "mistakes", "lesson"),
  rules,
  list: listOf(puzzle),
  index: count,
  attempt: orNull(attempt),
  hasFailed: flag,
  solved: count,
});

export const doc = either(study, draft, puzzles, card, unreadable);

export const desk = fields({
  screen: oneOf(...SCREENS),
  open: listOf(fields({ doc: either(id, doc), moves })),
  turn: fields({ from: orNull(point), to: orNull(point), captures: listOf(point) }),
});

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
  trainee: optional(
    fields({
      rating: orNull(fields({ rating: count, count })),
      seen: listOf(text),
      failed: listOf(fields({ puzzle, wait: count })),
    }),
  ),
});

const listedGame = fields({
  setup: count,
  ...Object.fromEntries(["white", "black", "event", "date", "pgn"].map((name) => [name, text])),
  result: orNull(text),
  plies: count,
  opening: moves,
});
const collection = fields(
  {
    setups: listOf(fields({ rules, start: orNull(text) })),
    games: listOf(listedGame),
    errors: listOf(text),
    warnings: listOf(text),
    skipped: count,
  },
  ({ setups, games }) => games.every((/** @type {any} */ { setup }) => setup < setups.length),
);

export const contents = fields({ documents: listOf(doc), collections: mapOf(collection), desk, preferences });

/** @type {(shape: Shape) => Shape} */
const entriesOf = (shape) => listOf((entry) => text(entry[0]) && shape(entry[1]));
const steps = listOf(fields({ doc, cursor: count }));

export const tab = fields({
  desk,
  preferences: optional(preferences),
  unsaved: entriesOf(fields({ doc: orNull(doc), known: listOf(text), games: optional(collection) })),
  histories: entriesOf(fields({ revision: id, past: steps, future: steps })),
});
