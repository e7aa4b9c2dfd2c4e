// The core's routes. It keeps no game, so every request carries its own.

import * as transport from "./transport.js";

/** @import * as core from "./types.js" */

/** Milliseconds of silence, beyond the time of its work, after which a request counts as failed. */
const PATIENCE = 30_000;
/** The core's limit for any work, in milliseconds. */
const LONGEST_JOB = 60_000;

export class Api {
  #signal;
  #onTrouble;

  /**
   * @param {AbortSignal} signal Ends every request made through this object.
   * @param {(cause: string) => void} onTrouble Hears of what does not end a request, such as a damaged table.
   */
  constructor(signal, onTrouble) {
    this.#signal = signal;
    this.#onTrouble = onTrouble;
  }

  /** @returns {Promise<core.Setup>} */
  async setup() {
    // The static page may still be loading its engine, for as long as the network takes.
    return JSON.parse(await transport.ask("setup", undefined, this.#signal));
  }

  /**
   * @param {core.Game} game
   * @returns {Promise<core.View>}
   */
  async view(game) {
    return JSON.parse(await this.#ask("position", game));
  }

  /**
   * @param {core.Rules} rules
   * @returns {Promise<{rules: core.Rules, brief: core.Clause[]}>}
   */
  async rules(rules) {
    return JSON.parse(await this.#ask("rules", { rules }));
  }

  /**
   * @param {core.Source} source
   * @param {core.Rules} rules For records that name none.
   * @returns {Promise<core.Collection>}
   */
  async collection(source, rules) {
    return JSON.parse(await this.#ask("collection", { ...source, rules }));
  }

  /**
   * @param {string} text
   * @param {core.Rules} rules
   * @returns {Promise<core.GameRecord>}
   */
  async record(text, rules) {
    return JSON.parse(await this.#ask("import", { text, rules })).record;
  }

  /** @param {core.GameRecord} record */
  pgn(record) {
    return this.#ask("export", record);
  }

  /**
   * @param {core.Game} game
   * @param {{movetime: number, lines?: number, skill?: number}} options
   * @param {(line: core.Line) => void} [onLine]
   */
  async search(game, options, onLine) {
    /** @type {{move?: string | null, score?: core.Score}} */
    const best = {};
    await this.#stream(
      "search",
      { game, ...options },
      (/** @type {core.SearchEvent} */ { line, bestmove }) => {
        if (line) onLine?.(line);
        else best.move = bestmove;
        if (line?.rank === 1) best.score = line.score;
      },
      options.movetime,
    );
    if (best.move === undefined) throw new Error("the answer broke off");
    return best;
  }

  /**
   * @param {core.Game & {first?: number, answer?: {value: core.Value, moves: string[]}}} game
   * @param {(finding: core.Finding) => void} onFinding
   */
  review(game, onFinding) {
    return this.#stream("review", game, onFinding);
  }

  /**
   * The best first; none where no table reaches.
   * @param {core.Game} game
   * @returns {Promise<core.MoveValue[]>}
   */
  values(game) {
    return this.#collect("values", game);
  }

  /**
   * @param {core.Game} game
   * @param {string[][]} played The first moves of the user's games.
   * @returns {Promise<core.Branch[]>}
   */
  explore(game, played) {
    return this.#collect("explore", { game, played });
  }

  /**
   * @param {core.Game} game
   * @param {string[][]} played
   * @param {core.Color} side
   * @returns {Promise<string | undefined>} PGN.
   */
  async repertoire(game, played, side) {
    return (await this.#collect("explore", { game, played, repertoire: side }))[0]?.pgn;
  }

  /**
   * @param {{text: string, rules: core.Rules, side: core.Color, number: number, report?: core.PlayerReport}} request
   * @returns {Promise<core.PlayerReport>} With that game added.
   */
  async report(request) {
    const [report] = await this.#collect("report", request);
    if (!report) throw new Error("the answer broke off");
    return report;
  }

  /**
   * @param {core.Rules} rules
   * @param {core.Rating | null} rating
   * @param {string[]} seen
   * @returns {Promise<core.FoundPuzzle | undefined>}
   */
  async puzzle(rules, rating, seen) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    return (await this.#collect("puzzles", { rules, seed, count: 1, rating: rating ?? {}, seen }))[0]?.puzzle;
  }

  /**
   * @param {core.Rating | null} rating
   * @param {number} difficulty
   * @param {boolean} solved
   * @returns {Promise<core.Rating>}
   */
  async rate(rating, difficulty, solved) {
    return JSON.parse(await this.#ask("rate", { rating: rating ?? {}, difficulty, solved }));
  }

  /** @returns {Promise<core.FirstLesson>} */
  async lesson() {
    return JSON.parse(await this.#ask("lesson", {}));
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  #ask(route, body) {
    return this.#watched(PATIENCE, (signal) => transport.ask(route, body, signal));
  }

  /**
   * @param {string} route
   * @param {object} body
   * @param {(event: any) => void} onEvent
   */
  #stream(route, body, onEvent, milliseconds = LONGEST_JOB) {
    return this.#watched(milliseconds + PATIENCE, (signal, onSign) =>
      transport.stream(route, body, signal, (line) => {
        onSign();
        const event = JSON.parse(line);
        if (event.error) this.#onTrouble(event.error);
        else onEvent(event);
      }),
    );
  }

  /**
   * Ends a request that gives no sign of life for so long.
   * @template T
   * @param {number} milliseconds
   * @param {(signal: AbortSignal, onSign: () => void) => Promise<T>} request
   */
  async #watched(milliseconds, request) {
    const silence = new AbortController();
    let timer = 0;
    const wait = () => {
      clearTimeout(timer);
      const error = new Error(`nothing for ${Math.round(milliseconds / 1000)} seconds`);
      timer = window.setTimeout(() => silence.abort(error), milliseconds);
    };
    wait();
    try {
      const answer = await request(AbortSignal.any([this.#signal, silence.signal]), wait);
      this.#signal.throwIfAborted();
      return answer;
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async #collect(route, body) {
    /** @type {any[]} */
    const events = [];
    await this.#stream(route, body, (event) => events.push(event));
    return events;
  }
}
