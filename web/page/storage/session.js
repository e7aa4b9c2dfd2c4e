// Brings a tab's state back, and keeps it stored. A new tab begins where the last change was made.

import { takeIn } from "../actions/library.js";
import { noteConditions } from "../actions/page.js";
import { learnStored } from "../actions/stored.js";
import { workOf } from "../model/desk.js";
import { isEdit, mapWith } from "../model/library.js";
import { FIRST_PREFERENCES, firstState } from "../model/state.js";
import { Store } from "../model/store.js";
import { firstWork } from "../model/work.js";
import { readDocuments, readSettings } from "./database.js";
import { earlierVersions } from "./earlier.js";
import { Saver } from "./saver.js";
import { readTab, writeTab } from "./tab.js";

/** @import { Setup } from "../types.js" */
/** @import { State } from "../model/state.js" */
/** @typedef {Awaited<ReturnType<typeof readStored>>} Stored */

/** Without a database the page works all the same, and says that it cannot save. */
export async function readStored() {
  const [settings, documents] = await Promise.all([
    readSettings().catch(() => ({ preferences: undefined, desk: undefined })),
    readDocuments().catch(() => []),
  ]);
  const tab = readTab();
  const preferences = tab?.preferences ?? settings.preferences ?? FIRST_PREFERENCES;
  return { settings, documents: mapWith(new Map(), documents), tab, preferences };
}

/** @type {(setup: Setup, stored: Stored) => State} */
function restored(setup, { settings, documents: stored, tab, preferences }) {
  const unsaved = tab?.unsaved ?? [];
  const documents = mapWith(
    stored,
    unsaved.map(([id, { doc }]) => [id, doc]),
  );
  const desk = tab?.desk ?? settings.desk;
  const state = firstState(setup, {
    preferences,
    work: desk ? workOf(setup, desk, documents) : firstWork(setup),
    library: { documents, unsaved: new Map(unsaved) },
    histories: new Map(tab?.histories),
  });
  return unsaved.reduce((next, [id]) => learnStored(next, id, stored.get(id)), state);
}

/**
 * Asks the browser not to delete what is stored when it wants room, or when the page has not been visited.
 * @param {(changes: {isEvictable: boolean}) => void} onAnswer
 */
export async function askToPersist(onAnswer) {
  // Firefox leaves the second question open until its user answers it.
  for (const question of /** @type {const} */ (["persisted", "persist"])) {
    const isPersistent = await navigator.storage?.[question]().catch(() => false);
    onAnswer({ isEvictable: !isPersistent });
    if (isPersistent) return;
  }
}

/**
 * @param {Setup} setup
 * @param {Stored} stored
 */
export function openSession(setup, stored) {
  const earlier = earlierVersions(setup);
  const store = new Store(earlier.contents.reduce(takeIn, restored(setup, stored)));
  let hasAsked = false;
  const leave = () => writeTab(store.state, saver.unsavedSettings().preferences);
  const saver = new Saver(store, stored.settings, () => {
    earlier.forget();
    if (document.hidden) leave();
    if (hasAsked || store.state.library.documents.size === 0) return;
    hasAsked = true;
    askToPersist((answer) => store.amend(noteConditions, answer));
  });
  saver.save();
  // Another tab may have stored something while this one was loading.
  saver.catchUp();

  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    leave();
    saver.save();
  });
  addEventListener("beforeunload", (event) => {
    const { conditions, library } = store.state;
    if (conditions.isFull && [...library.unsaved.values()].some(isEdit)) event.preventDefault();
  });
  return store;
}
