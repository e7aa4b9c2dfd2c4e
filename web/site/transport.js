// Takes the place of the page's transport.js in the static page: its requests go to WebAssembly.

import { Refusal } from "../page/errors.js";
import { started, threadOf } from "../../bindings/js/lib/browser/thread.js";
import { Refused, RequestQueue } from "../../bindings/js/lib/queue.js";
import * as stored from "./packs.js";

/**
 * The worker of each route that takes long. The rest share one, which is thus free for every click.
 * @type {Record<string, string | undefined>}
 */
const WORKERS = {
  search: "search",
  values: "search",
  explore: "search",
  puzzles: "search",
  review: "review",
  report: "review",
};

/** Milliseconds. A browser may end a service worker at any time, and then no answer comes. */
const LONGEST_MENDING = 120_000;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Map<string, RequestQueue>} */
const queues = new Map();
/**
 * Which packs are whole, in a word; their files; and the files that each worker has.
 * @type {{key?: string, files?: Promise<File[]>, given: WeakMap<RequestQueue, File[]>}}
 */
const inUse = { given: new WeakMap() };

/** The file is compressed already, since not every host would do that. */
async function compile() {
  const response = await fetch(new URL("./engine/merels.bin", import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status} from ${response.url}`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body?.pipeThrough(new DecompressionStream("gzip")), { headers }),
  );
}

const startWorker = () => started(new Worker(new URL("./worker.js", import.meta.url), { type: "module" }));

/** @param {string} name */
function queueOf(name) {
  compiled ??= compile().catch((error) => {
    compiled = undefined;
    throw error;
  });
  const queue = queues.get(name) ?? new RequestQueue(threadOf(startWorker, compiled));
  queues.set(name, queue);
  return queue;
}

/** @param {RequestQueue} queue */
async function handOverPacks(queue) {
  if (!packs) return;
  const files = await (inUse.files ??= stored.files().catch(() => []));
  if (inUse.given.get(queue) === files) return;
  inUse.given.set(queue, files);
  queue.require("usePacks", [files]);
}

/** @type {typeof import("../page/transport.js").stream} */
export async function stream(route, body, signal, onLine) {
  const name = WORKERS[route] ?? "rules";
  const queue = queueOf(name);
  try {
    if (route in WORKERS) await handOverPacks(queue);
    await queue.ask("board", [route, JSON.stringify(body)], signal, onLine);
  } catch (error) {
    if (error instanceof Refused) throw new Refusal(error.message);
    if (!signal.aborted && queues.get(name) === queue) {
      // The next try gets a new worker.
      queues.delete(name);
      queue.end(/** @type {Error} */ (error));
    }
    throw error;
  }
}

/** @type {typeof import("../page/transport.js").ask} */
export async function ask(route, body, signal) {
  let answer = "";
  await stream(route, body ?? {}, signal, (text) => (answer = text));
  return answer;
}

/** @type {typeof import("../page/transport.js").packs} */
export const packs = globalThis.caches && {
  async list() {
    // A browser may refuse the storage, as some do in a private window.
    const cards = await stored.list().catch(() => undefined);
    const key = JSON.stringify(cards?.filter((card) => card.stored === card.size));
    if (key !== inUse.key) Object.assign(inUse, { key, files: undefined });
    return cards;
  },
  async adopt(file, signal) {
    const info = await queueOf("rules")
      .ask("describePack", [file], signal)
      .catch((error) => {
        throw error instanceof Refused ? new Refusal(error.message) : error;
      });
    await stored.adopt(file, JSON.parse(String(info)));
  },
  download: stored.download,
  remove: stored.remove,
};

/** @type {(worker: ServiceWorker) => Promise<unknown>} */
const installed = (worker) => new Promise((resolve) => worker.addEventListener("statechange", resolve));

/** @type {(worker: ServiceWorker) => Promise<boolean>} */
function isComplete(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("mend", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, LONGEST_MENDING, false);
  });
}

/** @type {typeof import("../page/transport.js").mendOfflineCopy} */
export const mendOfflineCopy = async () => {
  if (!navigator.serviceWorker) return "impossible";
  const registration = await navigator.serviceWorker.register("offline.js").catch(() => undefined);
  if (registration?.installing) await installed(registration.installing);
  // A build that waits is the one that the next visit gets.
  const worker = registration?.waiting ?? registration?.active;
  if (worker && (await isComplete(worker))) return "ready";
  registration?.update().catch(() => {});
  return "incomplete";
};
