// Actions that belong to no screen: dialogs, messages, and the traffic with the core.

import { newId } from "../model/documents.js";
import { gameKey } from "../model/select.js";
import { withWork } from "../model/state.js";

/** @import { Game, View } from "../types.js" */
/** @import { Context } from "../effects/runner.js" */
/** @import { Answers, Conditions, Dialog, Preferences, State } from "../model/state.js" */
/** @import { Screen } from "../model/work.js" */

const MOST_VIEWS = 500;

/**
 * @template T
 * @param {Record<string, T>} record
 * @param {(value: T, name: string) => boolean} isKept
 */
const filtered = (record, isKept) =>
  Object.fromEntries(Object.entries(record).filter(([name, value]) => isKept(value, name)));

/** @type {(state: State, screen: Screen) => State} */
export const showScreen = (state, screen) => ({ ...withWork(state, { screen }), notice: null });

/** @type {(state: State, changes: Partial<Preferences>) => State} */
export const prefer = (state, changes) => ({ ...state, preferences: { ...state.preferences, ...changes } });

/** @type {(state: State, changes: Partial<State["typed"]>) => State} */
export const type = (state, changes) => ({ ...state, typed: { ...state.typed, ...changes } });

/** @type {(state: State, text: string) => State} */
export const inform = (state, text) => ({ ...state, notice: text ? { text, kind: "news" } : null });

/** @type {(state: State, text: string) => State} */
export const complain = (state, text) => ({ ...state, notice: { text, kind: "problem" } });

/** @type {(state: State, text: string) => State} */
export const offerUndo = (state, text) => ({ ...state, notice: { text, kind: "undoable" } });

/** @type {(state: State, dialog: Dialog) => State} */
export const showDialog = (state, dialog) => ({ ...state, dialog, notice: null });

/**
 * Asks before something that ends a game or cannot be undone.
 * @type {(state: State, words: {title: string, text: string, label: string}, action: (state: State) => State) => State}
 */
export const askFirst = (state, words, action) => showDialog(state, { name: "question", ...words, action });

/**
 * What the dialog has asked for and not yet got is dropped with it.
 * @type {(state: State) => State}
 */
export function closeDialog(state) {
  if (!state.dialog) return state;
  return {
    ...state,
    dialog: null,
    notice: null,
    requests: filtered(state.requests, (one) => !one.isDialogs),
  };
}

/**
 * Starts one of the functions in ../effects/requests.js, in place of an earlier call of it.
 * @template {unknown[]} A
 * @param {State} state
 * @param {(context: Context, ...values: A) => Promise<unknown>} task
 * @param {A} values
 * @returns {State}
 */
export function request(state, task, ...values) {
  const run = (/** @type {Context} */ context) => task(context, ...values);
  const pending = { key: newId(), isDialogs: Boolean(state.dialog), run };
  return { ...state, notice: null, requests: { ...state.requests, [task.name]: pending } };
}

/**
 * A request that closes its dialog goes on to its end.
 * @type {(state: State, name: string) => State}
 */
export function outliveDialog(state, name) {
  const pending = state.requests[name];
  if (!pending?.isDialogs) return state;
  return { ...state, requests: { ...state.requests, [name]: { ...pending, isDialogs: false } } };
}

/** @type {(state: State, name: string) => State} */
export const endRequest = (state, name) =>
  name in state.requests
    ? { ...state, requests: filtered(state.requests, (_, other) => other !== name) }
    : state;

/** @type {(state: State, name: string, cause: string) => State} */
export const fail = (state, name, cause) => ({
  ...state,
  failures: { ...state.failures, [name]: cause },
  earlyPoints: [],
});

/** @type {(state: State, name: string) => State} */
export const forgetFailure = (state, name) =>
  name in state.failures
    ? { ...state, failures: filtered(state.failures, (_, other) => other !== name) }
    : state;

/** @type {(state: State) => State} */
export const retry = (state) => ({ ...state, failures: {} });

/** @type {(state: State) => State} */
export const dropFailedRequests = (state) => ({
  ...state,
  requests: filtered(state.requests, (_, name) => !(name in state.failures)),
});

/** @type {(state: State, game: Game, view: View) => State} */
export const learnView = (state, game, view) => ({
  ...state,
  views: new Map([...state.views].slice(-MOST_VIEWS)).set(gameKey(game), view),
});

/**
 * @template {keyof Answers} N
 * @param {N} name
 * @param {string} key Of the question.
 * @param {NonNullable<Answers[N]>["value"]} value
 * @returns {(state: State) => State}
 */
export const learn = (name, key, value) => (state) => ({
  ...state,
  answers: { ...state.answers, [name]: { key, value } },
});

/** @type {(state: State, changes: Partial<Conditions>) => State} */
export function noteConditions(state, changes) {
  const conditions = { ...state.conditions, ...changes };
  return JSON.stringify(conditions) === JSON.stringify(state.conditions) ? state : { ...state, conditions };
}
