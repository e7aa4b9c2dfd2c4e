// The one place where the page stores things: an IndexedDB database, written in transactions.

import { revisionOf } from "../model/library.js";
import { openDB } from "../vendor/idb.js";
import * as shapes from "./shapes.js";

/** @import { Collection } from "../types.js" */
/** @import { Desk } from "../model/desk.js" */
/** @import { Doc } from "../model/documents.js" */
/** @import { Change } from "../model/library.js" */
/** @import { Preferences } from "../model/state.js" */
/** @typedef {{preferences?: Preferences, desk?: Desk}} Settings The desk is what a new tab opens. */

/** Version 2 of the storage had a database of version 1, with the collections alone. */
const VERSION = 3;
const STORES = ["documents", "collections", "settings"];

/** @type {ReturnType<typeof openDB> | undefined} */
let opened;

function database() {
  const forget = () => (opened = undefined);
  opened ??= openDB("merels", VERSION, {
    upgrade(db) {
      for (const name of STORES) if (!db.objectStoreNames.contains(name)) db.createObjectStore(name);
    },
    // A later version of the page waits for this connection.
    blocking: () => opened?.then((db) => db.close()).then(forget),
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}

/**
 * What is not a document stays where it is, and is offered as a download.
 * @type {(id: string, value: any) => Doc | undefined}
 */
function documentOf(id, value) {
  if (value === undefined || (shapes.fits(shapes.doc, value) && value.id === id)) return value;
  return { kind: "unreadable", id, revision: "0", changed: 1, name: id, text: JSON.stringify(value) };
}

/**
 * @param {string[]} [ids] All, if none are given.
 * @returns {Promise<[string, Doc | undefined][]>}
 */
export async function readDocuments(ids) {
  const { store } = (await database()).transaction("documents");
  const keys = ids ?? (await store.getAllKeys()).map(String);
  const values = await (ids ? Promise.all(ids.map((id) => store.get(id))) : store.getAll());
  return keys.map((id, i) => [id, documentOf(id, values[i])]);
}

/** @returns {Promise<Settings>} */
export async function readSettings() {
  const { store } = (await database()).transaction("settings");
  const [preferences, desk] = await Promise.all([store.get("preferences"), store.get("desk")]);
  return {
    preferences: shapes.fits(shapes.preferences, preferences) ? preferences : undefined,
    desk: shapes.fits(shapes.desk, desk) ? desk : undefined,
  };
}

/** @type {(id: string) => Promise<Collection | undefined>} */
export const readCollection = async (id) => (await database()).get("collections", id);

/** Chromium counts what it has refused as stored, until something is deleted. */
export const reclaim = async () => (await database()).delete("settings", "nothing");

/**
 * Stores all of this or none of it, but for the changes that would write over another tab's work.
 * @param {[string, Change][]} changes
 * @param {Settings} settings
 * @returns {Promise<Map<string, Doc | undefined>>} What is stored in the place of those.
 */
export async function commit(changes, settings) {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const [documents, collections, settingStore] = STORES.map((name) => transaction.objectStore(name));
  /** @type {Map<string, Doc | undefined>} */
  const foreign = new Map();
  /** @type {(entry: [string, Change]) => Promise<unknown>} */
  async function apply([id, { doc, known, games }]) {
    const stored = documentOf(id, await documents.get(id));
    if (!known.includes(revisionOf(stored))) return foreign.set(id, stored);
    if (!doc) return Promise.all([documents.delete(id), collections.delete(id)]);
    return Promise.all([documents.put(doc, id), games && collections.put(games, id)]);
  }
  const puts = Object.entries(settings).map(async ([key, value]) => settingStore.put(value, key));
  await Promise.all([transaction.done, ...puts, ...changes.map(apply)]);
  return foreign;
}
