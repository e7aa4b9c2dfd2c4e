// The server's routes. It keeps no game, so every request carries its own.

import { toast } from "./dom.js";

/** @import { Finding, Game, GameRecord, MoveValue, Rules, SearchEvent, Setup, View } from "./types.js" */

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  const response = await fetch(`/api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("No answer. Is merels serve still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * Yields each line of a JSON Lines answer as it arrives. Aborting ends the server's work too.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function* stream(route, body, signal) {
  const response = await post(route, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const news = JSON.parse(line);
      if (news.error) toast(news.error);
      else yield news;
    }
  }
  signal.throwIfAborted();
}

/** @returns {Promise<Setup>} */
export const setup = async () => (await fetch("/api/setup")).json();

/**
 * @param {Game} game
 * @returns {Promise<View>}
 */
export const view = async (game) => (await post("position", game)).json();

/**
 * @param {string} text
 * @param {Rules} rules For a record that names none.
 * @returns {Promise<{record: GameRecord, others: number, warnings: string[]}>}
 */
export const importText = async (text, rules) => (await post("import", { text, rules })).json();

/** @param {GameRecord} record */
export const exportPgn = async (record) => (await post("export", record)).text();

/**
 * @param {Game} game
 * @param {{movetime: number, lines?: number, skill?: number}} options
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<SearchEvent>}
 */
export const search = (game, options, signal) => stream("search", { game, ...options }, signal);

/**
 * Searches to the end, for those who want only the answer.
 * @param {Game} game
 * @param {{movetime: number, skill?: number}} options
 * @param {AbortSignal} signal
 */
export async function think(game, options, signal) {
  let move = null;
  let score = null;
  for await (const event of search(game, options, signal)) {
    if (event.line?.rank === 1) score = event.line.score;
    move = event.bestmove ?? move;
  }
  return { move, score };
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Finding>}
 */
export const review = (game, signal) => stream("review", game, signal);

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<MoveValue>}
 */
export const values = (game, signal) => stream("values", game, signal);

/** Work of which only the latest run matters. */
export class Task {
  #controller = new AbortController();

  /** Cancels the run before, and returns the signal for a new one. */
  restart() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}
