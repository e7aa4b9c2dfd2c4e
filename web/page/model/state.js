// All that the page knows. Only the functions in ../actions/ make a new state.

import { WHOLE_COLLECTION } from "./collection.js";
import { emptyBoard, newDraft } from "./draft.js";
import { FIRST_OPPONENT, newMatch } from "./match.js";
import { newRun } from "./puzzles.js";
import { variantOf } from "./rules.js";
import { atStart, newStudy } from "./study.js";
import { NO_TURN } from "./turn.js";

/** @import { Clause, Collection, Color, Line, MoveValue, Rules, Setup, View } from "../types.js" */
/** @import { Context } from "../effects/runner.js" */
/** @import { Browsing } from "./collection.js" */
/** @import { CollectionCard, Doc } from "./documents.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Opponent } from "./match.js" */
/** @import { PuzzleRun } from "./puzzles.js" */
/** @import { OpenStudy } from "./study.js" */
/** @import { Turn } from "./turn.js" */

export const SCREENS = /** @type {const} */ (["play", "analysis", "puzzles", "editor", "library"]);

/** @typedef {typeof SCREENS[number]} Screen */

/**
 * What a tab stores, and what undo brings back.
 * @typedef {object} Work
 * @property {Screen} screen
 * @property {OpenStudy} play
 * @property {OpenStudy} analysis
 * @property {Draft} draft
 * @property {PuzzleRun} puzzles
 * @property {CollectionCard | null} collection
 * @property {string[]} deleted The keys of what this tab has taken off the saved list.
 * @property {Turn} turn
 * @property {number} thought The milliseconds that the side to move has used.
 */

/**
 * @typedef {object} Preferences
 * @property {string} language Empty for the browser's.
 * @property {"" | "light" | "dark"} theme Empty for the system's.
 * @property {boolean} isEngineOn
 * @property {Opponent} opponent
 */

/**
 * @typedef {{name: "setup", purpose: "play" | "analysis", rules: Rules, start: string | null, opponent: Opponent}
 *   | {name: "import", rules: Rules, file: File | null}
 *   | {name: "notes", title: string, comment: string}
 *   | {name: "share"} | {name: "menu"}} Dialog
 */

/**
 * Something that the user has asked for, and that needs the core.
 * @typedef {{key: string, isDialogs: boolean, run: (context: Context) => Promise<unknown>}} Request
 */

/**
 * An answer, with the key of its question.
 * @template T
 * @typedef {{key: string, value: T} | null} Answer
 */

/**
 * @typedef {object} Answers
 * @property {Answer<Line[]>} lines
 * @property {Answer<MoveValue[]>} values
 * @property {Answer<string>} hint
 * @property {Answer<Clause[]>} rules
 * @property {Answer<Clause[]>} dialogRules
 * @property {Answer<string>} pgn
 * @property {Answer<string>} draftProblem
 * @property {Answer<Collection>} collection
 */

/** @typedef {{text: string, isProblem: boolean}} Notice */
/** @typedef {{from: string | null, color: Color, x: number, y: number}} Drag `from` is `null` for the hand. */
/** @typedef {{kept: Doc[], binned: Doc[], unreadable: number}} SavedList */

/**
 * @typedef {object} State
 * @property {Setup} setup
 * @property {Preferences} preferences
 * @property {Work} work
 * @property {Work[]} past The latest last.
 * @property {Work[]} future The next last.
 * @property {SavedList} saved As it was last read.
 * @property {boolean} isUnsaved Whether the browser refused to store the work.
 * @property {Map<string, View>} views By the keys of their games.
 * @property {Answers} answers
 * @property {Record<string, Request>} requests
 * @property {Record<string, string>} failures Why each effect that waits for another try has failed.
 * @property {Notice | null} notice
 * @property {Dialog | null} dialog
 * @property {{position: string | null, move: string, import: string}} typed
 * @property {string[]} earlyPoints Chosen before the legal moves were known.
 * @property {Drag | null} drag
 * @property {Color | "empty"} tool
 * @property {Browsing} browsing
 */

/** @type {Preferences} */
export const FIRST_PREFERENCES = { language: "", theme: "", isEngineOn: true, opponent: FIRST_OPPONENT };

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
    deleted: [],
    turn: NO_TURN,
    thought: 0,
  };
}

/**
 * @param {Setup} setup
 * @param {Pick<State, "preferences" | "work" | "past" | "future" | "saved">} stored
 * @returns {State}
 */
export const firstState = (setup, stored) => ({
  setup,
  ...stored,
  isUnsaved: false,
  views: new Map(),
  answers: {
    lines: null,
    values: null,
    hint: null,
    rules: null,
    dialogRules: null,
    pgn: null,
    draftProblem: null,
    collection: null,
  },
  requests: {},
  failures: {},
  notice: null,
  dialog: null,
  typed: { position: null, move: "", import: "" },
  earlyPoints: [],
  drag: null,
  tool: "white",
  browsing: WHOLE_COLLECTION,
});

/**
 * @param {State} state
 * @param {Partial<Work>} changes
 * @returns {State}
 */
export const withWork = (state, changes) => ({ ...state, work: { ...state.work, ...changes } });

/**
 * @param {Work} work
 * @returns {Doc[]}
 */
export const documentsOf = ({ play, analysis, draft, collection }) =>
  [play.study, analysis.study, draft, collection ?? []].flat();
