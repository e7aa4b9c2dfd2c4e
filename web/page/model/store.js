// Holds the state. Saving and undo need no help from an action: an open document that changes is filed
// in the library, and if the user has changed it, that is a step of its history.

import { historyOf, withStep } from "./history.js";
import { filed, mapWith } from "./library.js";
import { shownKey } from "./select.js";
import { NO_TURN } from "./turn.js";
import { SCREENS, openOn } from "./work.js";

/** @import { State } from "./state.js" */
/** @import { Screen } from "./work.js" */
/** @typedef {<A extends unknown[]>(action: (state: State, ...values: A) => State, ...values: A) => void} Dispatch */

/**
 * Undo now means something else, so an offer of it goes.
 * @type {(before: State, after: State) => Partial<State>}
 */
const withoutRegret = (before, { notice }) => ({
  regret: null,
  notice: notice === before.notice && notice?.kind === "undoable" ? null : notice,
});

/** @type {(before: State, after: State, screen: Screen, isStep: boolean) => State} */
function recorded(before, after, screen, isStep) {
  const [last, doc] = [openOn(before.work, screen), openOn(after.work, screen)?.doc];
  if (!doc || doc === last?.doc || doc === after.library.documents.get(doc.id)) return after;
  const state = { ...after, library: filed(after.library, doc) };
  const isRevised = last?.doc.id === doc.id && last.doc.revision !== doc.revision;
  // Undo and redo see to the history themselves.
  if (!isRevised || after.histories.get(doc.id)?.revision === doc.revision) return state;
  const history = { ...historyOf(after.histories, last.doc), revision: doc.revision };
  return {
    ...state,
    histories: mapWith(state.histories, [[doc.id, isStep ? withStep(history, last) : history]]),
    ...withoutRegret(before, state),
  };
}

/**
 * When the user puts one document in the place of another, Undo leads back to that.
 * @type {(before: State, after: State) => State}
 */
function regrettable(before, after) {
  const [last, open] = [openOn(before.work), openOn(after.work)];
  if (after.regret !== before.regret) return after;
  if (after.work.screen !== before.work.screen) return { ...after, ...withoutRegret(before, after) };
  if (!last || !open || last.doc.id === open.doc.id) return after;
  return { ...after, regret: after.library.documents.has(last.doc.id) ? last.doc.id : null };
}

/**
 * What belongs to one position goes when another is shown, and so does a request that has failed.
 * @type {(before: State, after: State) => State}
 */
function tidied(before, after) {
  if (after.work.screen === before.work.screen && shownKey(after) === shownKey(before)) return after;
  // A move may be typed while the engine thinks.
  const move = after.work.screen === before.work.screen ? after.typed.move : "";
  return {
    ...after,
    work: { ...after.work, turn: NO_TURN },
    drag: null,
    typed: { ...after.typed, position: null, move },
    requests: Object.fromEntries(Object.entries(after.requests).filter(([name]) => !after.failures[name])),
  };
}

export class Store {
  /** @type {(() => void)[]} */
  #listeners = [];
  #state;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  get state() {
    return this.#state;
  }

  /**
   * For what the user does or has asked for.
   * @type {Dispatch}
   */
  act = (action, ...values) => this.#set(regrettable(this.#state, action(this.#state, ...values)), true);

  /**
   * For what follows by itself, such as the engine's reply. It is undone with the step that led to it.
   * @type {Dispatch}
   */
  amend = (action, ...values) => this.#set(action(this.#state, ...values), false);

  /** @param {() => void} listener Called now, and once after each burst of changes. */
  watch(listener) {
    let isDue = false;
    this.#listeners.push(() => {
      if (isDue) return;
      isDue = true;
      queueMicrotask(() => {
        isDue = false;
        listener();
      });
    });
    listener();
  }

  /** @type {(after: State, isStep: boolean) => void} */
  #set(after, isStep) {
    const before = this.#state;
    if (after === before) return;
    const state = SCREENS.reduce((next, screen) => recorded(before, next, screen, isStep), after);
    this.#state = tidied(before, state);
    for (const listener of this.#listeners) listener();
  }
}
