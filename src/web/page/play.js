// A game against the engine.

import * as api from "./api.js";
import { byId, enable, onClick, toast } from "./dom.js";
import { capitalize, opposite, resultOf, seenBy, share } from "./notation.js";
import * as store from "./store.js";
import { Study } from "./study.js";

/** @import { App } from "./app.js" */
/** @import { Opponent } from "./rules-form.js" */
/** @import { MoveNode, SavedStudy } from "./study.js" */
/** @import { Color, Ending, Rules, View } from "./types.js" */
/** @typedef {{study: SavedStudy, human: Color, opponent: Opponent, agreed: Ending | null}} Saved */

/** Milliseconds. An instant reply would hide which man moved. */
const LEAST_THOUGHT = 350;
const ADVICE = { movetime: 500 };
/** The engine takes a draw below this share of the bar; with men in hand, only when it is far behind. */
const DRAW_BELOW = { moving: 0.53, placing: 0.32 };

export class PlayScreen {
  #reply = new api.Task();
  #advice = new api.Task();
  /** @type {MoveNode | undefined} The position in which the engine is thinking. */
  #thinkingAt;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Saved | null} */
    const saved = store.load("play");
    const { min, max } = app.setup.skill;
    const skill = String(Math.round(min + (max - min) / 4));
    this.opponent = saved?.opponent ?? { color: "alternate", skill, movetime: "1000" };
    /** @type {Color} */
    this.human = saved?.human ?? "white";
    /** An ending by resignation or agreement, which the rules know nothing of. */
    this.agreed = saved?.agreed ?? null;
    this.study = saved ? new Study(saved.study) : this.#newStudy(app.setup.rules, null);

    onClick("new-game", () => this.askForGame(this.study.rules, null));
    onClick("rematch", () => this.#start(this.study.rules, this.study.start));
    onClick("hint", () => this.#hint());
    onClick("take-back", () => this.#takeBack());
    onClick("offer-draw", () => this.#offerDraw());
    onClick("resign", () => this.#resign());
    onClick("analyse-game", () => app.analyse(new Study(this.study.toJSON()), { review: true }));
  }

  bottom() {
    return this.human;
  }

  /** @param {View} view */
  mayMove(view) {
    return this.study.cursor === this.study.end() && view.turn === this.human && !this.#ending();
  }

  /** @param {View} view */
  status(view) {
    const ending = this.#ending();
    if (this.study.cursor !== this.study.end()) return "Looking back: go to the last move to play on";
    if (ending) return ending.text;
    return view.turn === this.human ? undefined : "Merels is thinking…";
  }

  #ending() {
    return this.agreed ?? this.study.end().view?.ending ?? null;
  }

  async refresh() {
    const { study, human, opponent, agreed } = this;
    const end = study.end();
    store.save("play", { study, human, opponent, agreed });
    this.#advice.cancel();
    await this.app.game.show(this);
    const { turn } = await study.viewAt(end);
    if (this.app.game.host !== this || this.study.end() !== end) return;

    const ending = this.#ending();
    study.result = ending && resultOf(ending);
    if (ending) this.app.game.drawMoves();
    byId("game-actions").classList.toggle("over", Boolean(ending));
    enable({
      hint: Boolean(this.app.game.turn),
      "take-back": Boolean(agreed ?? this.#lastOwnMove()),
      "offer-draw": !ending,
      resign: !ending,
    });
    if (!ending && turn !== human && this.#thinkingAt !== end) await this.#answer(end);
  }

  leave() {
    this.#stopThinking();
    this.#advice.cancel();
  }

  #stopThinking() {
    this.#reply.cancel();
    this.#thinkingAt = undefined;
  }

  /** @param {MoveNode} node */
  async #answer(node) {
    const signal = this.#reply.restart();
    const options = { skill: Number(this.opponent.skill), movetime: Number(this.opponent.movetime) };
    const pause = new Promise((resolve) => setTimeout(resolve, LEAST_THOUGHT));
    this.#thinkingAt = node;
    try {
      const [{ move }] = await Promise.all([api.think(this.study.gameAt(node), options, signal), pause]);
      signal.throwIfAborted();
      if (move) this.app.game.goTo(node.child(move));
    } finally {
      if (!signal.aborted) this.#thinkingAt = undefined;
    }
  }

  /**
   * @param {Rules} current
   * @param {string | null} start
   */
  async askForGame(current, start) {
    const title = start ? "Play from this position" : "New game";
    const request = {
      title,
      action: "Play",
      rules: current,
      opponent: this.opponent,
      keepVariant: Boolean(start),
    };
    const answer = await this.app.rulesForm.ask(request);
    if (!answer?.opponent) return;
    this.opponent = answer.opponent;
    await this.#start(answer.rules, start);
  }

  /**
   * @param {Rules} rules
   * @param {string | null} start
   */
  async #start(rules, start) {
    const { turn } = await api.view({ rules, start, moves: [] });
    const { color } = this.opponent;
    if (color === "white" || color === "black") this.human = color;
    else if (start && start !== this.study.start) this.human = turn;
    // A game in which the player never moved does not count as a turn with that colour.
    else if (this.#lastOwnMove()) this.human = opposite(this.human);
    this.#stopThinking();
    this.agreed = null;
    this.study = this.#newStudy(rules, start);
    await this.app.open("play");
  }

  /**
   * @param {Rules} rules
   * @param {string | null} start
   */
  #newStudy(rules, start) {
    const study = Study.empty(rules, start);
    const today = new Date();
    const date = [today.getFullYear(), today.getMonth() + 1, today.getDate()];
    study.tags = [
      ["Date", date.map((part) => String(part).padStart(2, "0")).join(".")],
      [capitalize(this.human), "You"],
      [capitalize(opposite(this.human)), `Merels, skill ${this.opponent.skill}`],
    ];
    return study;
  }

  #lastOwnMove() {
    const parity = this.study.root.view?.turn === this.human ? 1 : 0;
    return this.study
      .end()
      .path()
      .findLast(({ depth }) => depth % 2 === parity);
  }

  /** Takes back a resignation or an agreed draw, or else the player's last move. */
  #takeBack() {
    const move = this.#lastOwnMove();
    this.#stopThinking();
    if (move && !this.agreed) this.study.remove(move);
    this.agreed = this.study.result = null;
    return this.refresh();
  }

  async #hint() {
    const { move } = await api.think(this.study.gameAt(this.study.cursor), ADVICE, this.#advice.restart());
    if (!move) return;
    this.app.board.suggest([move], "hint");
    toast(`Try ${move}`);
  }

  async #offerDraw() {
    const end = this.study.end();
    const signal = this.#advice.restart();
    const { turn, hands } = await this.study.viewAt(end);
    const { score } = await api.think(this.study.gameAt(end), ADVICE, signal);
    const engineShare = score ? share(seenBy(seenBy(score, turn), opposite(this.human))) : 1;
    const phase = hands.white + hands.black > 0 ? "placing" : "moving";
    if (engineShare < DRAW_BELOW[phase]) await this.#agree({ winner: null, text: "Draw by agreement" });
    else toast("Merels declines the draw.");
  }

  #resign() {
    const winner = opposite(this.human);
    return this.#agree({ winner, text: `${capitalize(winner)} wins: ${capitalize(this.human)} resigned` });
  }

  /** @param {Ending} ending */
  #agree(ending) {
    this.#stopThinking();
    this.agreed = ending;
    this.study.cursor = this.study.end();
    return this.refresh();
  }
}
