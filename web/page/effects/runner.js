// Runs the work that the state calls for. An effect starts when it is wanted and stops when it is
// not, so no answer can arrive for a question that has gone. One that fails waits for another try.

import { complain, endRequest, fail, forgetFailure, outliveDialog } from "../actions/page.js";
import { Api } from "../api.js";
import { Refusal, messageOf } from "../errors.js";

/** @import { State } from "../model/state.js" */
/** @import { Dispatch, Store } from "../model/store.js" */

/**
 * @typedef {object} Context
 * @property {State} state As it is whenever it is read.
 * @property {Dispatch} act
 * @property {Dispatch} amend
 * @property {Api} api
 * @property {AbortSignal} signal
 */

/** @typedef {{key: string, run: (context: Context) => Promise<unknown>}} Effect It runs once for a key. */
/** @typedef {Record<string, Effect | undefined>} Effects */

/**
 * @param {Store} store
 * @param {string} name Of the effect.
 * @param {AbortSignal} signal
 * @returns {Context}
 */
function contextOf(store, name, signal) {
  /** @type {(dispatch: Dispatch) => Dispatch} */
  const untilStopped =
    (dispatch) =>
    (action, ...values) =>
      void (signal.aborted || dispatch(action, ...values));
  const amend = untilStopped(store.amend);
  const act = untilStopped((action, ...values) =>
    store.act((state) => action(outliveDialog(state, name), ...values)),
  );
  return {
    get state() {
      return store.state;
    },
    act,
    amend,
    api: new Api(signal, (cause) => amend(complain, cause)),
    signal,
  };
}

/**
 * @param {Store} store
 * @param {(state: State) => Effects} wantedBy
 */
export function runEffects(store, wantedBy) {
  /** @type {Map<string, {key: string, controller: AbortController, hasFailed: boolean}>} */
  const started = new Map();

  /** @type {(name: string, effect: Effect) => Promise<void>} */
  async function start(name, { key, run }) {
    const entry = { key, controller: new AbortController(), hasFailed: false };
    const context = contextOf(store, name, entry.controller.signal);
    started.set(name, entry);
    try {
      await run(context);
    } catch (error) {
      entry.hasFailed = !(error instanceof Refusal);
      if (entry.hasFailed) return context.amend(fail, name, messageOf(error));
      context.amend(complain, messageOf(error));
    }
    if (store.state.requests[name]?.key === key) context.amend(endRequest, name);
  }

  store.watch(() => {
    const { state } = store;
    const wanted = { ...wantedBy(state), ...state.requests };
    for (const [name, { key, controller, hasFailed }] of started) {
      const isRetried = hasFailed && !(name in state.failures);
      if (wanted[name]?.key === key && !isRetried) continue;
      controller.abort();
      started.delete(name);
      store.amend(forgetFailure, name);
    }
    for (const [name, effect] of Object.entries(wanted))
      if (effect && !started.has(name)) start(name, effect);
  });
}

/**
 * @param {number} milliseconds
 * @param {string[]} [events] Of the window, which end the pause early.
 * @returns {Promise<void>}
 */
export const pause = (milliseconds, events = []) =>
  new Promise((resolve) => {
    const end = () => {
      for (const name of events) removeEventListener(name, end);
      resolve();
    };
    for (const name of events) addEventListener(name, end);
    setTimeout(end, milliseconds);
  });
