// The static page's service worker. It stores every file of one build, and serves only those, so that
// the page works offline and is never a mixture of two builds. A new build takes over once all tabs
// of the old one are closed.

/// <reference lib="webworker" />

/** @type {{version: string, files: string[]}} */
const BUILD = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other folders of the host may hold other builds. */
const PREFIX = `merels ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function storeFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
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

worker.addEventListener("install", (event) => event.waitUntil(storeFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
