// Brings a tab's state back, and stores every change. A new tab begins where the last change was made.

import { catchUp, learnSaved } from "../actions/library.js";
import { noteUnsaved } from "../actions/page.js";
import { keyOf } from "../model/documents.js";
import { FIRST_PREFERENCES, documentsOf, firstState, firstWork } from "../model/state.js";
import { dropUnlisted } from "./collections.js";
import { PREFIX, read, remove, write } from "./items.js";
import { binByKey, keep, readSaved, restoreByKey, supersede } from "./saved.js";
import * as shapes from "./shapes.js";
import { takeOverVersion1 } from "./version1.js";

/** @import { Setup } from "../types.js" */
/** @import { Preferences, State, Work } from "../model/state.js" */
/** @import { Store } from "../model/store.js" */

const WORK = `${PREFIX}work`;
const HISTORY = `${PREFIX}history`;
const PREFERENCES = `${PREFIX}preferences`;
/** Characters for the steps of undo, and as many for those of redo. */
const HISTORY_ROOM = 1_000_000;

/** @returns {Preferences} */
export const storedPreferences = () =>
  read("localStorage", PREFERENCES, shapes.preferences) ?? FIRST_PREFERENCES;

/**
 * @param {Setup} setup
 * @returns {State}
 */
export function restore(setup) {
  const [own, latest] = [read("sessionStorage", WORK, shapes.work), read("localStorage", WORK, shapes.work)];
  const history = read("sessionStorage", HISTORY, shapes.history) ?? { past: [], future: [] };
  const old = takeOverVersion1(setup);
  const work = Object.assign(
    own ?? { ...(latest ?? firstWork(setup)), deleted: [] },
    ...old.map((one) => one.work),
  );
  const preferences = Object.assign({ ...storedPreferences() }, ...old.map((one) => one.preferences));
  if (old.length > 0) write("localStorage", PREFERENCES, preferences);
  return catchUp(firstState(setup, { ...history, work, preferences, saved: readSaved() }));
}

/**
 * @param {Work} work
 * @param {Work} before
 * @returns {boolean} Whether the browser took it all.
 */
function storeDocuments(work, before) {
  const [docs, old] = [documentsOf(work), documentsOf(before)];
  const results = docs
    .filter((doc) => !old.some((other) => keyOf(other) === keyOf(doc)))
    .map((doc) => {
      const last = old.find(({ id }) => id === doc.id);
      const isKept = keep(doc);
      if (isKept && last) supersede(last, doc);
      return isKept;
    });
  work.deleted.slice(before.deleted.length).forEach(binByKey);
  before.deleted.slice(work.deleted.length).forEach(restoreByKey);
  return results.every(Boolean);
}

/** @param {Work} work */
const storeWork = (work) =>
  [write("sessionStorage", WORK, work), write("localStorage", WORK, work)].every(Boolean);

/**
 * As many of the nearest steps as there is room for.
 * @param {Work[]} steps
 */
function nearest(steps) {
  let room = HISTORY_ROOM;
  return steps.slice(steps.findLastIndex((step) => (room -= JSON.stringify(step).length) < 0) + 1);
}

/** @param {State} state */
function storeTab({ work, past, future }) {
  remove("sessionStorage", HISTORY);
  write("sessionStorage", WORK, work);
  write("sessionStorage", HISTORY, { past: nearest(past), future: nearest(future) });
}

/**
 * A running clock alone is stored only when the tab is left.
 * @param {Work} work
 * @param {Work} before
 */
const differs = (work, before) =>
  /** @type {(keyof Work)[]} */ (Object.keys(work)).some(
    (key) => key !== "thought" && work[key] !== before[key],
  );

/** @param {Store} store */
export function keepStored(store) {
  const refresh = () => store.amend(learnSaved, readSaved());
  store.subscribe(({ work, preferences, isUnsaved }, before) => {
    if (preferences !== before.preferences) write("localStorage", PREFERENCES, preferences);
    if (!differs(work, before.work)) return;
    const madeUp = !isUnsaved || documentsOf(work).every(keep);
    store.amend(noteUnsaved, ![storeDocuments(work, before.work), storeWork(work), madeUp].every(Boolean));
    if (work.screen === "library") refresh();
  });
  store.amend(noteUnsaved, !storeWork(store.state.work));

  addEventListener("storage", () => store.state.work.screen === "library" && refresh());
  addEventListener("focus", () => {
    refresh();
    store.amend(catchUp);
  });
  addEventListener("pagehide", () => storeTab(store.state));
  document.addEventListener("visibilitychange", () => document.hidden && storeTab(store.state));

  const isListed = (/** @type {string} */ id) => {
    const { kept, binned } = store.state.saved;
    return [...kept, ...binned, ...documentsOf(store.state.work)].some((doc) => doc.id === id);
  };
  // What cannot be dropped now can be dropped next time.
  dropUnlisted(isListed).catch(() => {});
}
