// Puts the texts of a language together into names and sentences.

import { levelNumber } from "../model/match.js";
import { COLORS, moveNumber, moverAt, opposite } from "../model/notation.js";
import { namedGameOf } from "../model/rules.js";
import { tagOf } from "../model/study.js";
import { textsOf } from "./index.js";

/** @import { Clause, Color, Rules } from "../types.js" */
/** @import { State } from "../model/state.js" */
/** @import { Ending, Study } from "../model/study.js" */
/** @import { Lesson, MoveNode } from "../model/tree.js" */
/** @import { Texts } from "./index.js" */

const PLAYER_TAGS = { white: "White", black: "Black" };

/**
 * The core's own word stands in for one that a language lacks, so a new rule option needs no text.
 * @param {Texts} t
 * @param {string} key
 * @param {string} fallback
 */
export const ruleWord = (t, key, fallback) => t.ruleWords[key] ?? fallback;

/** @type {(state: State, rules: Rules) => string} */
export function gameTitle(state, rules) {
  const { name, title } = namedGameOf(state.setup, rules);
  return ruleWord(textsOf(state), name, title);
}

/** @type {(t: Texts, clause: Clause) => string} */
export const clauseText = (t, clause) => t.clauses[clause.kind](/** @type {never} */ (clause));

/** @type {(state: State, study: Study, color: Color) => string | undefined} */
export function playerName(state, study, color) {
  const engine = study.match?.engine;
  if (!engine) return tagOf(study, PLAYER_TAGS[color]);
  const t = textsOf(state).play;
  return engine.color === color ? t.engineName(levelNumber(state.setup, engine)) : t.you;
}

/** @type {(state: State, study: Study) => Study["tags"]} */
export function tagsWithPlayers(state, study) {
  if (!study.match?.engine) return study.tags;
  const others = study.tags.filter(([name]) => !Object.values(PLAYER_TAGS).includes(name));
  /** @type {Study["tags"]} */
  const players = COLORS.map((color) => [PLAYER_TAGS[color], playerName(state, study, color) ?? "?"]);
  return [...others, ...players];
}

/**
 * @param {Texts} t
 * @param {Ending} ending
 * @param {Color} [user] The user's colour, in a game against the engine.
 */
export function endingText(t, { winner, reason }, user) {
  const cause = t.reasons[reason](t.colors[opposite(winner ?? "white")]);
  if (!winner) return t.board.drawn(cause);
  if (!user) return t.board.wins(t.colors[winner], cause);
  return winner === user ? t.play.youWin(cause) : t.play.youLose(cause);
}

/**
 * @param {string[]} moves
 * @param {number} firstPly
 */
export const lineText = (moves, firstPly) =>
  moves
    .map((move, i) => (i === 0 || (firstPly + i) % 2 === 0 ? `${moveNumber(firstPly + i)} ${move}` : move))
    .join(" ");

/**
 * What a mistake leads to.
 * @param {Texts} t
 * @param {Lesson} lesson
 * @param {Color} mover
 */
export function consequences(t, { values, isLikely, motifs }, mover) {
  const sides = { mover: t.colors[mover], opponent: t.colors[opposite(mover)] };
  const [before, after] = values ?? [];
  const effect =
    before &&
    after &&
    (before === after ? t.review.harder(after, isLikely) : t.review.turned(before, after, isLikely));
  return [
    ...(effect ? [effect] : []),
    ...motifs.map((motif) => t.motifs[motif.kind](/** @type {never} */ (motif), sides)),
  ].join(" ");
}

/**
 * A reviewed move's lesson for a record, which has its lines as variations.
 * @param {Texts} t
 * @param {MoveNode} node
 * @param {number} ply Of its move.
 */
export function lessonText(t, { review }, ply) {
  const [judgement, lesson] = [review?.judgement, review?.lesson];
  if (!judgement || !lesson) return "";
  const sentences = [
    `${t.review.judgements[judgement]}.`,
    consequences(t, lesson, moverAt(ply)),
    lesson.best.length > 0 && t.review.wasBest(lesson.best[0]),
  ];
  return sentences.filter(Boolean).join(" ");
}
