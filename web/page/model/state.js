// All that the page knows. Only the functions in ../actions/ make a new state.

import { WHOLE_COLLECTION } from "./collection.js";
import { FIRST_OPPONENT } from "./match.js";

/** @import { Branch, Clause, Collection, Color, Line, MoveValue, PackCard, PlayerReport, Rules, Setup, View } from "../types.js" */
/** @import { Context } from "../effects/runner.js" */
/** @import { Browsing } from "./collection.js" */
/** @import { History } from "./history.js" */
/** @import { Library } from "./library.js" */
/** @import { Opponent } from "./match.js" */
/** @import { Trainee } from "./trainee.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Preferences
 * @property {string} language Empty for the browser's.
 * @property {"" | "light" | "dark"} theme Empty for the system's.
 * @property {boolean} isEngineOn
 * @property {Opponent} opponent
 * @property {Trainee} [trainee]
 */

/**
 * @typedef {{name: "setup", purpose: "play" | "analysis", rules: Rules, start: string | null, opponent: Opponent}
 *   | {name: "import", rules: Rules, file: File | null}
 *   | {name: "notes", comment: string}
 *   | {name: "rename", id: string, title: string}
 *   | {name: "question", title: string, text: string, label: string, action: (state: State) => State}
 *   | {name: "share"} | {name: "menu"} | {name: "packs"}} Dialog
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
 * @property {Answer<Branch[]>} branches
 * @property {Answer<PlayerReport>} report
 * @property {Answer<string>} hint
 * @property {Answer<Clause[]>} rules
 * @property {Answer<Clause[]>} dialogRules
 * @property {Answer<{pgn: string, link: string}>} shared
 * @property {Answer<string>} draftProblem
 * @property {Answer<Collection>} collection
 */

/** @typedef {{text: string, kind: "news" | "problem" | "undoable"}} Notice */
/** @typedef {{from: string | null, color: Color, x: number, y: number}} Drag `from` is `null` for the hand. */

/**
 * What the browser does for the page.
 * @typedef {object} Conditions
 * @property {boolean} isFull Whether it has refused to store something.
 * @property {boolean} isEvictable Whether it may delete what it has stored.
 * @property {boolean} isHidden
 * @property {string | null} running The document whose clocks, engine or review this tab runs.
 * @property {"preparing" | "ready" | "incomplete" | "impossible" | null} offline None on the served page.
 * @property {PackCard[] | undefined} packs Likewise.
 * @property {string | null} downloading The name of a pack.
 */

/**
 * @typedef {object} State
 * @property {Setup} setup
 * @property {Preferences} preferences
 * @property {Work} work
 * @property {Library} library
 * @property {Map<string, History>} histories By the ids of their documents.
 * @property {string | null} regret The document that has just been replaced or deleted, for Undo to bring back.
 * @property {Conditions} conditions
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
 * @param {Pick<State, "preferences" | "work" | "library" | "histories">} stored
 * @returns {State}
 */
export const firstState = (setup, stored) => ({
  setup,
  ...stored,
  regret: null,
  conditions: {
    isFull: false,
    isEvictable: false,
    isHidden: false,
    running: null,
    offline: null,
    packs: undefined,
    downloading: null,
  },
  views: new Map(),
  answers: {
    lines: null,
    values: null,
    branches: null,
    report: null,
    hint: null,
    rules: null,
    dialogRules: null,
    shared: null,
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
