// The games of collections, which are too many for `localStorage`.

/** @import { Collection } from "../types.js" */

const STORE = "collections";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  const opening = indexedDB.open("merels", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcomeOf(opening);
  const store = database.transaction(STORE, mode).objectStore(STORE);
  // It closes once the transaction is done.
  database.close();
  return store;
}

/** @type {(id: string, collection: Collection) => Promise<unknown>} */
export const storeCollection = async (id, collection) =>
  outcomeOf((await openStore("readwrite")).put(collection, id));

/** @type {(id: string) => Promise<Collection | undefined>} */
export const loadCollection = async (id) => outcomeOf((await openStore("readonly")).get(id));

/** @param {(id: string) => boolean} isListed */
export async function dropUnlisted(isListed) {
  const store = await openStore("readwrite");
  for (const id of await outcomeOf(store.getAllKeys())) if (!isListed(String(id))) store.delete(id);
}
