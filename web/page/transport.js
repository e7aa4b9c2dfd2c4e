// Carries requests to `merels serve`. The static page has a file of this name that asks WebAssembly.

import { Refusal } from "./errors.js";

const REFUSALS = [400, 413, 422];

/**
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 */
async function send(route, body, signal) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${route}`, { ...(body && post), signal });
  if (response.ok) return response;
  const cause = (await response.text()) || `status ${response.status}`;
  throw REFUSALS.includes(response.status) ? new Refusal(cause) : new Error(cause);
}

/**
 * @param {string} route
 * @param {object | undefined} body
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export const ask = async (route, body, signal) => (await send(route, body, signal)).text();

/**
 * Hands over each line of the answer as it arrives. Aborting ends the server's work too.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(line: string) => void} onLine
 * @returns {Promise<void>}
 */
export async function stream(route, body, signal, onLine) {
  const response = await send(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    lines.forEach((line) => onLine(line));
  }
}

/**
 * Fetches what the copy for use offline lacks, and says how it stands. The served page has none.
 * @type {(() => Promise<"ready" | "incomplete" | "impossible">) | undefined}
 */
export const mendOfflineCopy = undefined;

/**
 * The packs of perfect play that this browser keeps or can fetch. The server has tables of its own.
 * @type {import("./types.js").PackStore | undefined}
 */
export const packs = undefined;
