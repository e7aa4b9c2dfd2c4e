// The effects that a state calls for without being asked: what the screen needs, and the engine's turn.

import { endReview, noteFindings } from "../actions/analysis.js";
import { chooseEarlyPoints } from "../actions/board.js";
import { close, keep } from "../actions/library.js";
import { complain, learn, learnView, noteConditions } from "../actions/page.js";
import { endGame, playMove, tick } from "../actions/play.js";
import { Refusal } from "../errors.js";
import { ownOpenings } from "../model/coach.js";
import { unreadable } from "../model/documents.js";
import { linkToStudy } from "../model/link.js";
import { clocksOf } from "../model/match.js";
import { PASS, plyOf } from "../model/notation.js";
import * as select from "../model/select.js";
import { gameAt } from "../model/study.js";
import { endOf } from "../model/tree.js";
import { openOn } from "../model/work.js";
import { gamesOf } from "../storage/backup.js";
import { textsOf } from "../texts/index.js";
import { tagsWithPlayers } from "../texts/phrases.js";
import { mendOfflineCopy } from "../transport.js";
import { pgnOf } from "./exchange.js";
import { packEffects } from "./packs.js";
import { puzzleEffects } from "./puzzles.js";
import { pause } from "./runner.js";

/** @import { Finding, Game, Line, Rules } from "../types.js" */
/** @import { State } from "../model/state.js" */
/** @import { Context, Effect, Effects } from "./runner.js" */
/** @typedef {(state: State) => Effect | undefined} Need */

const { gameKey, rulesKey, shownGame, viewOf } = select;

/** Milliseconds. An instant reply would hide which man moved. */
const LEAST_THOUGHT = 350;
const TICK = 100;
/** On a clock, a move takes at most this share of the time left. */
const CLOCK_SHARE = 1 / 30;
const ANALYSIS = { movetime: 20_000, lines: 3 };
/** Each step of a review stores and draws the whole study, so a long game has no more than these. */
const REVIEW_STEPS = 50;
/** Milliseconds between two looks at the offline copy. */
const OFFLINE_CHECK = { ready: 60_000, incomplete: 10_000 };
/** The requests without which a game cannot go on. */
const GAME_NEEDS = ["shown", "start", "live", "reply"];

/**
 * The core refuses only a game that was damaged in storage. It makes way, and is kept as a download.
 * @param {Context} context
 * @param {Refusal} refusal
 */
function abandonGame({ state, amend }, { message }) {
  const doc = openOn(state.work)?.doc;
  if (doc) {
    amend(keep, { ...unreadable(doc.name || doc.kind, JSON.stringify(doc)), id: `${doc.id}_damaged` });
    amend(close, doc.id);
  }
  amend(complain, textsOf(state).storage.damagedGame(message));
}

/** @type {(state: State, game: Game) => Effect | undefined} */
function view(state, game) {
  if (viewOf(state, game)) return undefined;
  return {
    key: gameKey(game),
    async run(context) {
      try {
        context.amend(learnView, game, await context.api.view(game));
        context.act(chooseEarlyPoints);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (state.work.screen === "editor")
          context.amend(learn("draftProblem", gameKey(game), error.message));
        else abandonGame(context, error);
      }
    },
  };
}

/**
 * The views of several games. Each that is missing is asked for once.
 * @type {(state: State, games: Record<string, Game>) => Effects}
 */
function views(state, games) {
  const keys = Object.values(games).map(gameKey);
  const distinct = Object.entries(games).filter((_, i) => keys.indexOf(keys[i]) === i);
  return Object.fromEntries(distinct.map(([name, game]) => [name, view(state, game)]));
}

/** @type {(name: "rules" | "dialogRules", rules: Rules) => Effect} */
const brief = (name, rules) => ({
  key: rulesKey(rules),
  run: async ({ api, amend }) => amend(learn(name, rulesKey(rules), (await api.rules(rules)).brief)),
});

/** @type {Need} */
function reply(state) {
  const { study } = state.work.play;
  const engine = study.match?.engine;
  if (!engine || select.liveTurn(state) !== engine.color) return undefined;
  const game = select.liveGame(state);
  const budget = Math.ceil((clocksOf(study)?.mover ?? Infinity) * CLOCK_SHARE);
  const limits = { skill: engine.skill, movetime: Math.min(engine.movetime, budget) };
  return {
    key: study.id + gameKey(game),
    async run({ api, amend }) {
      const [{ move }] = await Promise.all([
        api.search(game, limits),
        pause(Math.min(LEAST_THOUGHT, budget)),
      ]);
      if (move) amend(playMove, move);
    },
  };
}

/**
 * A person who can only pass need not say so.
 * @type {Need}
 */
function forcedPass(state) {
  const [{ study }, game] = [state.work.play, select.liveGame(state)];
  const turn = select.liveTurn(state);
  if (!turn || turn === study.match?.engine?.color || !viewOf(state, game)?.moves.includes(PASS))
    return undefined;
  return {
    key: study.id + gameKey(game),
    async run({ amend }) {
      await pause(LEAST_THOUGHT);
      amend(playMove, PASS);
    },
  };
}

/**
 * The clocks start with the first move, and stand while the page is hidden or the game cannot go on.
 * @type {Need}
 */
function clock(state) {
  const { study } = state.work.play;
  const isRunning = study.match?.clock && study.nodes.length > 1 && select.liveTurn(state);
  if (!isRunning || state.conditions.isHidden || GAME_NEEDS.some((name) => name in state.failures))
    return undefined;
  return {
    key: study.revision,
    async run({ amend, signal }) {
      for (let last = performance.now(); !signal.aborted;) {
        await pause(TICK);
        const now = performance.now();
        amend(tick, now - last);
        last = now;
      }
    },
  };
}

/** @type {Need} */
function ending(state) {
  const { study } = state.work.play;
  const found = study.match?.ending ? null : select.liveEnding(state);
  return found ? { key: study.revision, run: async ({ amend }) => amend(endGame, found) } : undefined;
}

/** @type {(state: State) => Effects} */
function analysis(state) {
  const shown = select.shownView(state);
  if (!state.preferences.isEngineOn || !shown || shown.ending) return {};
  const game = shownGame(state);
  const key = gameKey(game);
  /** @param {Context} context */
  function search({ api, amend }) {
    /** @type {Line[]} */
    const byRank = [];
    return api.search(game, ANALYSIS, (line) => {
      byRank[line.rank - 1] = line;
      // Halfway through a depth, an older line may begin with the same move as a newer one.
      const isFirst = (/** @type {Line} */ one) => byRank.find(({ pv }) => pv[0] === one.pv[0]) === one;
      amend(learn("lines", key, byRank.filter(isFirst)));
    });
  }
  // Another pack gives other answers.
  const asked =
    key + state.conditions.packs?.flatMap(({ name, size, stored }) => (stored === size ? [name] : []));
  return {
    values: {
      key: asked,
      run: async ({ api, amend }) => amend(learn("values", key, await api.values(game))),
    },
    branches: {
      key: asked,
      run: async ({ api, amend }) =>
        amend(learn("branches", key, await api.explore(game, ownOpenings(state, game)))),
    },
    lines: { key: asked, run: search },
  };
}

/** @type {Need} */
function review(state) {
  const { study } = state.work.analysis;
  const game = gameAt(study, endOf(study.nodes));
  const start = viewOf(state, select.startOf(game));
  if (!study.isReviewOwed || !start) return undefined;
  return {
    key: study.id + gameKey(game),
    async run({ api, amend }) {
      /** @type {Finding[]} */
      const batch = [];
      const note = () => amend(noteFindings, plyOf(start), batch.splice(0));
      await api.review(game, (finding) => {
        if (batch.push(finding) >= game.moves.length / REVIEW_STEPS) note();
      });
      note();
      amend(endReview);
    },
  };
}

/** @type {Need} */
function collection(state) {
  const card = state.work.collection;
  if (!card || select.openCollection(state)) return undefined;
  return {
    key: card.id,
    async run({ amend }) {
      const games = await gamesOf(state, card.id);
      if (games) return amend(learn("collection", card.id, games));
      amend(close, card.id);
      amend(complain, textsOf(state).library.collectionGone);
    },
  };
}

/** @type {(state: State) => Effects} */
function ofDialog(state) {
  const { dialog } = state;
  if (dialog?.name === "setup") return { dialogRules: brief("dialogRules", dialog.rules) };
  if (dialog?.name !== "share") return {};
  const key = select.shareKey(state);
  const study = select.shownStudy(state);
  const cursor = select.openStudy(state)?.cursor ?? endOf(study.nodes);
  /** @param {Context} context */
  async function run(context) {
    const pgn = await pgnOf(context, study);
    const named = { ...study, tags: tagsWithPlayers(state, study) };
    context.amend(
      learn("shared", key, { pgn, link: await linkToStudy(state.setup, { study: named, cursor }) }),
    );
  }
  return { shared: { key, run } };
}

/**
 * The copy is made once the board is up, so as not to slow that down.
 * @type {Need}
 */
function offlineCopy({ views: known, work, conditions }) {
  const mend = mendOfflineCopy;
  if (!mend || !(conditions.offline ?? (known.size > 0 || work.screen === "library"))) return undefined;
  return {
    key: "",
    async run({ amend, signal }) {
      amend(noteConditions, { offline: "preparing" });
      while (!signal.aborted) {
        const offline = await mend();
        amend(noteConditions, { offline });
        if (offline === "impossible") return;
        await pause(OFFLINE_CHECK[offline], ["online", "focus"]);
      }
    },
  };
}

/** @type {(state: State) => Effects} */
export function standingEffects(state) {
  const shown = shownGame(state);
  const games = { shown, start: select.startOf(shown) };
  const rules = viewOf(state, games.start) && brief("rules", shown.rules);
  const always = { ...ofDialog(state), ...packEffects(state), offline: offlineCopy(state) };
  const isRunning = select.isRunning(state);
  const common = { ...views(state, games), rules, ...always };
  switch (state.work.screen) {
    case "play": {
      const live = views(state, { ...games, live: select.liveGame(state) });
      const running = isRunning && {
        reply: reply(state),
        pass: forcedPass(state),
        clock: clock(state),
        ending: ending(state),
      };
      return { ...common, ...live, ...running };
    }
    case "analysis":
      return { ...common, ...analysis(state), ...(isRunning && { review: review(state) }) };
    case "puzzles":
      return { ...common, ...(isRunning && puzzleEffects(state)) };
    case "library":
      return { ...(select.openCollection(state) ? common : always), collection: collection(state) };
    case "editor":
      return common;
  }
}
