// What a tab takes with it through a reload: its desk, its undo, and whatever the database has not taken.

import { deskOf } from "../model/desk.js";
import { historyOf } from "../model/history.js";
import { SCREENS, openOn } from "../model/work.js";
import * as shapes from "./shapes.js";

/** @import { Desk } from "../model/desk.js" */
/** @import { History, Step } from "../model/history.js" */
/** @import { Change } from "../model/library.js" */
/** @import { Preferences, State } from "../model/state.js" */

/**
 * @typedef {object} Tab
 * @property {Desk} desk
 * @property {Preferences} [preferences] If they are not stored yet.
 * @property {[string, Change][]} unsaved
 * @property {[string, History][]} histories
 */

const KEY = "merels.3.tab";
/** Characters for a document's steps of undo, and as many for those of redo. */
const HISTORY_ROOM = 400_000;

/** @returns {Tab | undefined} */
export function readTab() {
  try {
    const tab = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    return shapes.tab(tab) ? tab : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Step[]} steps */
function nearest(steps) {
  let room = HISTORY_ROOM;
  return steps.slice(steps.findLastIndex((step) => (room -= JSON.stringify(step).length) < 0) + 1);
}

/** @type {(state: State) => Tab["histories"]} */
const historiesOf = ({ work, histories }) =>
  SCREENS.flatMap((screen) => openOn(work, screen) ?? []).map(({ doc }) => {
    const { revision, past, future } = historyOf(histories, doc);
    return [doc.id, { revision, past: nearest(past), future: nearest(future) }];
  });

/** @param {Tab} tab */
function fitsIn(tab) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(tab));
    return true;
  } catch {
    return false;
  }
}

/**
 * Where room is short, the undo goes first, and then the games of collections, whose files remain.
 * @param {State} state
 * @param {Preferences} [preferences]
 */
export function writeTab(state, preferences) {
  const { documents, unsaved } = state.library;
  /** @type {Tab} */
  const tab = { desk: deskOf(state.work, documents), preferences, unsaved: [...unsaved], histories: [] };
  /** @type {Tab["unsaved"]} */
  const cards = tab.unsaved.map(([id, { doc, known }]) => [id, { doc, known }]);
  const choices = [{ histories: historiesOf(state) }, {}, { unsaved: cards }, { unsaved: [] }];
  choices.some((choice) => fitsIn({ ...tab, ...choice }));
}
