// Holds the state. Undo needs no help from an action: whatever changes a document is a step.

import { shownKey } from "./select.js";
import { documentsOf } from "./state.js";
import { NO_TURN } from "./turn.js";

/** @import { State, Work } from "./state.js" */
/** @typedef {<A extends unknown[]>(action: (state: State, ...values: A) => State, ...values: A) => void} Dispatch */

export const MOST_STEPS = 200;

/** @param {Work} work */
const contentsOf = (work) => [work.puzzles, work.deleted, work.collection, ...documentsOf(work)];

/**
 * Half a move is not worth coming back to.
 * @param {Work} work
 */
export const asStep = (work) => ({ ...work, turn: NO_TURN });

/**
 * @param {State} before
 * @param {State} after
 */
function withStep(before, after) {
  const old = contentsOf(before.work);
  const isEdit = contentsOf(after.work).some((part, i) => part !== old[i]);
  if (!isEdit || after.past !== before.past) return after;
  return { ...after, past: [...before.past, asStep(before.work)].slice(-MOST_STEPS), future: [] };
}

/**
 * What belongs to one position goes when another is shown.
 * @param {State} before
 * @param {State} after
 */
function tidied(before, after) {
  if (after.work.screen === before.work.screen && shownKey(after) === shownKey(before)) return after;
  // A move may be typed while the engine thinks.
  const move = after.work.screen === before.work.screen ? after.typed.move : "";
  return { ...after, work: asStep(after.work), drag: null, typed: { ...after.typed, position: null, move } };
}

export class Store {
  /** @type {((state: State, before: State) => void)[]} */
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
  act = (action, ...values) => this.#set(withStep(this.#state, action(this.#state, ...values)));

  /**
   * For what follows by itself, such as the engine's reply. It is undone with the step that led to it.
   * @type {Dispatch}
   */
  amend = (action, ...values) => this.#set(action(this.#state, ...values));

  /** @param {(state: State, before: State) => void} listener Called at every change. */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** @param {() => void} listener Called now, and once after each burst of changes. */
  watch(listener) {
    let isDue = false;
    this.subscribe(() => {
      if (isDue) return;
      isDue = true;
      queueMicrotask(() => {
        isDue = false;
        listener();
      });
    });
    listener();
  }

  /** @param {State} after */
  #set(after) {
    const before = this.#state;
    if (after === before) return;
    const state = (this.#state = tidied(before, after));
    for (const listener of this.#listeners) listener(state, before);
  }
}
