// Undo and redo, in the document on show.

import { revise } from "../model/documents.js";
import { historyOf } from "../model/history.js";
import { mapWith } from "../model/library.js";
import { withWork } from "../model/state.js";
import { NO_TURN } from "../model/turn.js";
import { openOn, withOpen } from "../model/work.js";
import { bringBack } from "./library.js";

/** @import { State } from "../model/state.js" */

/** @type {(state: State, from: "past" | "future", to: "past" | "future") => State} */
function travel(state, from, to) {
  const open = openOn(state.work);
  const history = open && historyOf(state.histories, open.doc);
  const step = history?.[from].at(-1);
  if (!open || !history || !step) return state;
  const doc = revise(step.doc, { id: open.doc.id });
  const moved = { [from]: history[from].slice(0, -1), [to]: [...history[to], open] };
  return {
    ...state,
    work: withOpen(state.work, { doc, cursor: step.cursor }),
    histories: mapWith(state.histories, [[doc.id, { ...history, ...moved, revision: doc.revision }]]),
    notice: null,
    regret: null,
  };
}

/**
 * Between a mill and its capture, the man goes back first.
 * @type {(state: State) => State}
 */
export function undo(state) {
  if (state.work.turn.to) return withWork(state, { turn: NO_TURN });
  if (state.regret) return { ...bringBack(state, state.regret), notice: null, regret: null };
  return travel(state, "past", "future");
}

/** @type {(state: State) => State} */
export const redo = (state) => travel(state, "future", "past");

/** @type {(state: State, direction: "past" | "future") => boolean} */
function hasSteps({ work, histories }, direction) {
  const open = openOn(work);
  return Boolean(open && historyOf(histories, open.doc)[direction].length);
}

/** @param {State} state */
export const mayUndo = (state) => Boolean(state.work.turn.to ?? state.regret) || hasSteps(state, "past");

/** @param {State} state */
export const mayRedo = (state) => hasSteps(state, "future");
