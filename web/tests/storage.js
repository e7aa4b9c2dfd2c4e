// The browser's storage, as a test sets it up and looks into it.

/** Runs in the page. */
async function fillDatabase([version, stores]) {
  const opening = indexedDB.open("merels", version);
  opening.onupgradeneeded = () =>
    Object.keys(stores).forEach((name) => opening.result.createObjectStore(name));
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction(Object.keys(stores), "readwrite");
  for (const [name, items] of Object.entries(stores))
    for (const [key, value] of Object.entries(items)) transaction.objectStore(name).put(value, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  opening.result.close();
}

/** For `prepare`: a browser in which an earlier visit has left these things. */
export const holding =
  ({ localStorage = {}, sessionStorage = {}, version = 1, stores }) =>
  async ({ page, address }) => {
    await page.goto(`${address}icon.svg`);
    await page.evaluate(
      (areas) => {
        for (const [area, items] of Object.entries(areas))
          for (const [key, text] of Object.entries(items)) window[area].setItem(key, text);
      },
      { localStorage, sessionStorage },
    );
    if (stores) await page.evaluate(fillDatabase, [version, stores]);
  };

/** All that the database holds, by stores and keys, once the writes that have begun are done. */
export const stored = ({ page }) =>
  page.evaluate(async () => {
    const outcome = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await outcome(indexedDB.open("merels"));
    const transaction = database.transaction([...database.objectStoreNames]);
    const stores = {};
    for (const name of database.objectStoreNames) {
      const store = transaction.objectStore(name);
      const [keys, values] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
      stores[name] = Object.fromEntries(keys.map((key, i) => [key, values[i]]));
    }
    database.close();
    return JSON.parse(JSON.stringify(stores));
  });

/**
 * For `prepare`: lets `setFull` work at once, which a real quota does not. As under one, a write
 * succeeds and then its transaction fails. It also counts the transactions that are under way.
 */
export const mayFillStorage = ({ page }) =>
  page.context().addInitScript(() => {
    const [{ put }, { transaction }] = [IDBObjectStore.prototype, IDBDatabase.prototype];
    const doomed = new WeakSet();
    IDBObjectStore.prototype.put = function (...values) {
      const request = put.apply(this, values);
      if (!localStorage.getItem("full") || doomed.has(this.transaction)) return request;
      doomed.add(this.transaction);
      request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
    window.transactions = 0;
    IDBDatabase.prototype.transaction = function (...values) {
      const begun = transaction.apply(this, values);
      window.transactions++;
      for (const end of ["complete", "abort"]) begun.addEventListener(end, () => window.transactions--);
      return begun;
    };
  });

export const setFull = ({ page }, isFull) =>
  page.evaluate((full) => localStorage.setItem("full", full ? "yes" : ""), isFull);

/** Needs `mayFillStorage`. */
export const hasStoredAll = ({ page }) =>
  page.waitForFunction(() => window.transactions === 0 && !document.querySelector("#unsaved"), null, {
    polling: 20,
  });
