// Takes the place of the page's transport.js in the static page: its requests go to WebAssembly.

import { Refusal } from "../page/errors.js";
import { workerOf } from "../../bindings/js/lib/browser/thread.js";
import { Refused, RequestQueue } from "../../bindings/js/lib/queue.js";

/**
 * The worker of each route that takes long. The rest share one, which is thus free for every click.
 * @type {Record<string, string | undefined>}
 */
const WORKERS = { search: "search", values: "search", puzzles: "search", review: "review" };

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Promise<unknown> | undefined} */
let offlineCopy;
/** @type {Map<string, RequestQueue>} */
const queues = new Map();

/** The file is compressed already, since not every host would do that. */
async function compile() {
  const response = await fetch(new URL("./engine/merels.bin", import.meta.url));
  if (!response.ok) throw new Error(`status ${response.status} from ${response.url}`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body?.pipeThrough(new DecompressionStream("gzip")), { headers }),
  );
}

/** @param {string} name */
function queueOf(name) {
  compiled ??= compile().catch((error) => {
    compiled = undefined;
    throw error;
  });
  const queue = queues.get(name) ?? new RequestQueue(workerOf(compiled));
  queues.set(name, queue);
  return queue;
}

/** @type {typeof import("../page/transport.js").stream} */
export async function stream(route, body, signal, onLine) {
  const name = WORKERS[route] ?? "rules";
  const queue = queueOf(name);
  try {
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
  // The copy for use offline is made once the board is up, so as not to slow that down.
  if (route === "position") offlineCopy ??= navigator.serviceWorker?.register("offline.js").catch(() => {});
  return answer;
}
