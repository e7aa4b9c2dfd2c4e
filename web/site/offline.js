// The static page's service worker. It stores every file of one build, and serves only those, so that
// the page works offline and is never a mixture of two builds. A new build takes over once all tabs
// of the old one are closed. A file that fails or is cleared away is fetched when a page asks.

/// <reference lib="webworker" />

/** @type {{version: string, files: string[]}} */
const BUILD = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other folders of the host may hold other builds. */
const PREFIX = `merels ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/** @param {string} file */
const fresh = (file) => new Request(file, { cache: "no-cache" });

async function missingFiles() {
  const cache = await caches.open(CACHE);
  const found = await Promise.all(BUILD.files.map((file) => cache.match(file, { ignoreVary: true })));
  return BUILD.files.filter((_, i) => !found[i]);
}

/** Stores what is missing, as long as the host still has this build, and says whether all is there. */
async function mend() {
  const missing = await missingFiles();
  if (missing.length === 0) return true;
  const script = await (await fetch(fresh(worker.location.href))).text();
  if (!script.includes(BUILD.version)) return false;
  const cache = await caches.open(CACHE);
  await Promise.allSettled(missing.map((file) => cache.add(fresh(file))));
  return (await missingFiles()).length === 0;
}

/** A build that is not whole does not take the place of an earlier one. */
async function install() {
  if (!(await mend()) && worker.registration.active) throw new Error("some files could not be stored");
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  // Some hosts redirect index.html to the folder, so it is stored under the folder's address.
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (
    (await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ??
    fetch(request)
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => {
  const outcome = mend().catch(() => false);
  event.waitUntil(outcome.then((isComplete) => event.ports[0].postMessage(isComplete)));
});
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
