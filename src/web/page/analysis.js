// The analysis board: free moves for both sides, the engine's lines, and a review of the game.

import * as api from "./api.js";
import { byId, enable, onClick, typed } from "./dom.js";
import * as panel from "./engine-panel.js";
import { drawGraph } from "./graph.js";
import { moverAt, plyOf, seenBy } from "./notation.js";
import * as store from "./store.js";
import { Study } from "./study.js";

/** @import { App } from "./app.js" */
/** @import { SavedStudy } from "./study.js" */
/** @import { Color, Game, Line, View } from "./types.js" */

const SEARCH = { movetime: 20000, lines: 3 };
/** Of the better line that a review adds beside a mistake. */
const BETTER_PLIES = 6;

export class AnalysisScreen {
  #search = new api.Task();
  #review = new api.Task();
  #engineSwitch = typed("engine-switch", HTMLInputElement);
  /** Whether a review is owed, so that one cut short by a reload goes on. */
  #wantsReview;
  #isReviewing = false;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {{study: SavedStudy, engine: boolean, review: boolean} | null} */
    const saved = store.load("analysis");
    this.study = saved ? new Study(saved.study) : Study.empty(app.setup.rules);
    this.#engineSwitch.checked = saved?.engine ?? true;
    this.#wantsReview = saved?.review ?? false;

    this.#engineSwitch.addEventListener("change", () => this.refresh());
    onClick("review", () => this.#runReview());
    onClick("promote", () => this.#edit(() => this.study.promote(this.study.cursor)));
    onClick("delete", () => this.#edit(() => this.study.remove(this.study.cursor)));
    onClick("new-analysis", () => this.#askForRules());
    onClick(
      "edit-position",
      () => this.study.cursor.view && app.edit(this.study.rules, this.study.cursor.view),
    );
    onClick("play-on", () => app.playFrom(this.study.rules, this.study.cursor.view?.fen ?? null));
  }

  /** @returns {Color} */
  bottom() {
    return this.study.tag("Black") === "You" ? "black" : "white";
  }

  mayMove() {
    return true;
  }

  status() {
    return undefined;
  }

  /**
   * @param {Study} study
   * @param {boolean} review
   */
  load(study, review) {
    this.leave();
    this.study = study;
    this.#wantsReview = review && study.root.children.length > 0;
  }

  leave() {
    this.#search.cancel();
    this.#review.cancel();
    this.#isReviewing = false;
  }

  #save() {
    store.save("analysis", {
      study: this.study,
      engine: this.#engineSwitch.checked,
      review: this.#wantsReview,
    });
  }

  async refresh() {
    const signal = this.#search.restart();
    const { study } = this;
    this.#save();
    const { view } = await this.app.game.show(this);
    this.#drawGraph();
    enable({
      promote: !study.root.line().includes(study.cursor),
      delete: study.cursor !== study.root,
      "play-on": !view.ending,
    });
    const game = study.gameAt(study.cursor);
    if (this.#wantsReview && !this.#isReviewing) this.#runReview();
    await Promise.all([this.#showLines(game, view, signal), this.#showValues(game, signal)]);
    if (!view.ending && this.app.game.values.size === view.moves.length) panel.drawProven();
  }

  /** @param {() => void} change */
  #edit(change) {
    change();
    return this.refresh();
  }

  async #askForRules() {
    const answer = await this.app.rulesForm.ask({
      title: "New analysis",
      action: "Analyse",
      rules: this.study.rules,
    });
    if (!answer) return;
    await api.view({ rules: answer.rules, start: null, moves: [] });
    await this.app.analyse(Study.empty(answer.rules), { review: false });
  }

  /**
   * @param {Game} game
   * @param {View} view
   * @param {AbortSignal} signal
   */
  async #showLines(game, view, signal) {
    if (view.ending) return panel.drawEnding(view.ending);
    if (!this.#engineSwitch.checked) return panel.drawIdle("Switched off");
    panel.drawSearching();
    /** @type {Line[]} */
    const lines = [];
    for await (const { line } of api.search(game, SEARCH, signal)) {
      if (!line) continue;
      lines[line.rank - 1] = line;
      // Halfway through a depth, an older line may begin with the same move as a newer one.
      const distinct = lines.filter(({ pv }, i) => lines.findIndex((other) => other.pv[0] === pv[0]) === i);
      panel.drawLines(view, distinct, (moves) => this.app.game.play(...moves));
      this.app.board.suggest(distinct.map(({ pv }) => pv[0]));
    }
    return undefined;
  }

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #showValues(game, signal) {
    const { values } = this.app.game;
    const draw = () => panel.drawValues(values, (moves) => this.app.game.play(...moves));
    draw();
    if (!this.app.setup.tables || !this.#engineSwitch.checked) return;
    for await (const { move, value } of api.values(game, signal)) {
      values.set(move, value);
      draw();
      this.app.game.draw();
    }
  }

  async #runReview() {
    const signal = this.#review.restart();
    const { study } = this;
    const nodes = study.root.line();
    const progress = typed("review-progress", HTMLProgressElement);
    this.#wantsReview = this.#isReviewing = true;
    Object.assign(progress, { max: nodes.length - 1, value: 0 });
    this.#drawGraph();
    try {
      const firstPly = plyOf(await study.viewAt(study.root));
      for await (const finding of api.review(study.gameAt(study.end()), signal)) {
        const { ply, played_score: score, judgement, remark = "", pv } = finding;
        if (ply >= nodes.length) continue;
        nodes[ply].review = {
          score: score ? seenBy(score, moverAt(firstPly + ply - 1)) : null,
          judgement,
          remark,
        };
        if (judgement) nodes[ply - 1].follow(pv.slice(0, BETTER_PLIES));
        progress.value = ply;
        this.#drawGraph();
      }
    } finally {
      if (!signal.aborted) this.#finishReview();
    }
  }

  #finishReview() {
    this.#wantsReview = this.#isReviewing = false;
    this.#save();
    this.#drawGraph();
    this.app.game.drawMoves();
    this.app.game.draw();
  }

  #drawGraph() {
    const { study } = this;
    const moves = study.root.line().slice(1);
    byId("review").hidden = this.#isReviewing || moves.every((node) => node.review);
    byId("review-progress").hidden = !this.#isReviewing;
    if (study.root.view) drawGraph(study, plyOf(study.root.view), (node) => this.app.game.goTo(node));
  }
}
