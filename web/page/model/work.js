// What a tab has open: one document for each screen.

import { emptyBoard, newDraft } from "./draft.js";
import { FIRST_OPPONENT, newMatch } from "./match.js";
import { newRun } from "./puzzles.js";
import { variantOf } from "./rules.js";
import { atStart, newStudy } from "./study.js";
import { NO_TURN } from "./turn.js";

/** @import { Setup } from "../types.js" */
/** @import { CollectionCard, Doc } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Step } from "./history.js" */
/** @import { PuzzleRun } from "./puzzles.js" */
/** @import { OpenStudy } from "./study.js" */
/** @import { Turn } from "./turn.js" */

export const SCREENS = /** @type {const} */ (["play", "analysis", "puzzles", "editor", "library"]);

/** @typedef {typeof SCREENS[number]} Screen */

/**
 * @typedef {object} Work
 * @property {Screen} screen
 * @property {OpenStudy} play
 * @property {OpenStudy} analysis
 * @property {Draft} draft
 * @property {PuzzleRun} puzzles
 * @property {CollectionCard | null} collection
 * @property {Turn} turn
 */

/**
 * @param {Setup} setup
 * @returns {Work}
 */
export function firstWork(setup) {
  const { rules } = setup;
  return {
    screen: "play",
    play: atStart(newMatch(setup, { rules, start: null }, FIRST_OPPONENT, "white")),
    analysis: atStart(newStudy(rules)),
    draft: newDraft(rules, emptyBoard(variantOf(setup, rules).men)),
    puzzles: newRun("made", rules),
    collection: null,
    turn: NO_TURN,
  };
}

/**
 * What a screen has open.
 * @param {Work} work
 * @param {Screen} [screen]
 * @returns {Step | undefined}
 */
export function openOn(work, screen = work.screen) {
  if (screen === "play" || screen === "analysis")
    return { doc: work[screen].study, cursor: work[screen].cursor };
  const doc = { puzzles: work.puzzles, editor: work.draft, library: work.collection }[screen];
  return doc ? { doc, cursor: 0 } : undefined;
}

/** @type {(doc: Doc) => Screen} */
export function screenOf(doc) {
  if (doc.kind === "study") return doc.match ? "play" : "analysis";
  return doc.kind === "draft" ? "editor" : doc.kind === "puzzles" ? "puzzles" : "library";
}

/**
 * Opens a document on its screen, whether or not that is on show.
 * @type {(work: Work, step: Step) => Work}
 */
export function withOpen(work, { doc, cursor }) {
  if (doc.kind === "study") return { ...work, [screenOf(doc)]: { study: doc, cursor } };
  return doc.kind === "unreadable" ? work : { ...work, [doc.kind]: doc };
}

/**
 * Puts an empty document in the place of the one that a screen has open.
 * @type {(setup: Setup, work: Work, screen: Screen) => Work}
 */
export function closed(setup, work, screen) {
  const blank = openOn(firstWork(setup), screen);
  return blank ? withOpen(work, blank) : { ...work, collection: null };
}

/** @type {(work: Work, id: string) => Screen | undefined} */
export const screenWith = (work, id) => SCREENS.find((screen) => openOn(work, screen)?.doc.id === id);
