// Opens the dialogs, and fills them in. What a dialog holds changes nothing until it is confirmed.

import { gameNamed } from "../model/rules.js";
import { shownGame } from "../model/select.js";
import { showDialog } from "./page.js";

/** @import { Rules } from "../types.js" */
/** @import { Doc } from "../model/documents.js" */
/** @import { Dialog, State } from "../model/state.js" */

/**
 * A game that an older version stored lacks the newer options, which then are as usual.
 * @type {(state: State, purpose: "play" | "analysis", rules: Rules, start: string | null) => State}
 */
export const askForGame = (state, purpose, rules, start) =>
  showDialog(state, {
    name: "setup",
    purpose,
    rules: { ...gameNamed(state.setup, rules.variant).rules, ...rules },
    start,
    opponent: state.preferences.opponent,
  });

/**
 * The rules for a text that names none: the variant on show, without the options of that game.
 * @param {State} state
 */
export const importRules = (state) => gameNamed(state.setup, shownGame(state).rules.variant).rules;

/** @type {(state: State) => State} */
export const askForImport = (state) =>
  showDialog(state, { name: "import", rules: importRules(state), file: null });

/** @type {(state: State) => State} */
export function askForNotes(state) {
  const { study, cursor } = state.work.analysis;
  return showDialog(state, { name: "notes", comment: study.nodes[cursor].comment });
}

/** @type {(state: State, doc: Doc) => State} */
export const askForName = (state, { id, name }) => showDialog(state, { name: "rename", id, title: name });

/** @type {(state: State, changes: Partial<Dialog>) => State} */
export const fillIn = (state, changes) =>
  state.dialog ? { ...state, dialog: Object.assign({ ...state.dialog }, changes) } : state;
