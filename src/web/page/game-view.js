// Shows a study at its cursor and takes moves on it. Playing and analysing both go through here.

import * as api from "./api.js";
import { byId, enable, onClick, typed } from "./dom.js";
import { drawMoves } from "./move-list.js";
import { capitalize, opposite, plyOf, spoken } from "./notation.js";
import { drawPlayers } from "./players.js";
import { Turn } from "./turn.js";

/** @import { App } from "./app.js" */
/** @import { MoveNode, Study } from "./study.js" */
/** @import { Color, Value, View } from "./types.js" */

/**
 * @typedef {object} Host The screen that owns the study.
 * @property {Study} study
 * @property {() => Color} bottom
 * @property {(view: View) => boolean} mayMove
 * @property {(view: View) => string | undefined} status In place of the usual one.
 * @property {() => unknown} refresh Called when the study or its cursor has changed.
 */

/** @type {Value[]} */
export const BEST_FIRST = ["win", "draw", "loss"];

export class GameView {
  /** @type {Host | undefined} */
  host;
  /** @type {Turn | undefined} Present while a move may be entered. */
  turn;
  /** @type {Map<string, Value>} What tables prove of each legal move. */
  values = new Map();
  #loading = new api.Task();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Record<string, (study: Study) => MoveNode | null | undefined>} */
    const steps = {
      first: (study) => study.root,
      previous: (study) => study.cursor.parent,
      next: (study) => study.cursor.children[0],
      last: (study) => study.end(),
    };
    for (const [id, step] of Object.entries(steps))
      onClick(id, () => this.host && this.goTo(step(this.host.study)));
    byId("move-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#playTyped();
    });
  }

  /**
   * Draws the host's study. Rejects with an `AbortError` if another call overtakes this one.
   * @param {Host} host
   */
  async show(host) {
    const signal = this.#loading.restart();
    const { study } = host;
    const { cursor } = study;
    this.host = host;
    this.turn = undefined;
    this.app.input.listener = this;
    const [start, view] = await Promise.all([study.viewAt(study.root), study.viewAt(cursor)]);
    signal.throwIfAborted();

    this.values = new Map();
    this.turn = host.mayMove(view) && view.moves.length > 0 ? new Turn(view) : undefined;
    this.draw();
    this.app.board.suggest([]);
    this.drawMoves();
    this.app.showFacts(study, view.fen);
    byId("announcer").textContent = view.last ? spoken(opposite(view.turn), view.last) : "";
    const [hasPast, hasFuture] = [cursor !== study.root, cursor.children.length > 0];
    enable({ first: hasPast, previous: hasPast, next: hasFuture, last: cursor !== study.end() });
    return { start, view };
  }

  hide() {
    this.#loading.cancel();
    this.host = this.turn = undefined;
  }

  drawMoves() {
    const study = this.host?.study;
    if (study?.root.view) drawMoves(study, plyOf(study.root.view), (node) => this.goTo(node));
  }

  draw() {
    const { host, turn } = this;
    const view = host?.study.cursor.view;
    if (!host || !view) return;
    const { study } = host;
    const men = turn?.men() ?? view.men;
    const isUnfinished = Boolean(turn?.to);
    this.app.board.draw({
      variant: this.app.variant(study.rules),
      men,
      mills: view.mills.filter((mill) => mill.every((point) => men[point])),
      last: isUnfinished ? null : view.last,
      glyphs: study.cursor.allGlyphs(),
      selected: turn?.to ?? turn?.from,
      sources: turn?.sources(),
      destinations: turn?.destinations(),
      victims: turn?.victims(),
      values: this.#valuesByPoint(),
    });
    const placed = Number(isUnfinished && !turn?.from);
    drawPlayers({
      bottom: host.bottom(),
      turn: view.ending ? null : view.turn,
      hands: { ...view.hands, [view.turn]: view.hands[view.turn] - placed },
      men,
      names: { white: study.tag("White"), black: study.tag("Black") },
    });
    const status = host.status(view) ?? this.#status(view);
    if (byId("status").textContent !== status) byId("status").textContent = status;
  }

  /** @param {View} view */
  #status(view) {
    if (this.turn?.from || this.turn?.to) return this.turn.prompt();
    if (view.ending) return view.ending.text;
    return `${capitalize(view.turn)} to ${this.turn?.prompt() ?? "move"}`;
  }

  /** For each point that can be chosen next, the best value that it leads to. */
  #valuesByPoint() {
    /** @type {Map<string, Value>} */
    const byPoint = new Map();
    const { turn } = this;
    if (!turn) return byPoint;
    const choices = turn.from || turn.to ? turn.candidates() : turn.legal;
    for (const value of BEST_FIRST.toReversed()) {
      for (const { from, to, captures } of choices.filter(({ text }) => this.values.get(text) === value)) {
        const points = turn.to ? captures : [turn.from ? to : (from ?? to)];
        for (const point of points) if (!turn.captures.includes(point)) byPoint.set(point, value);
      }
    }
    return byPoint;
  }

  /** @param {MoveNode | null | undefined} node */
  goTo(node) {
    if (!node || !this.host) return;
    this.host.study.cursor = node;
    this.host.refresh();
  }

  /** @param {string[]} moves */
  play(...moves) {
    const study = this.host?.study;
    if (!study || !this.turn) return;
    if (study.cursor === study.end()) study.result = null;
    this.goTo(study.cursor.follow(moves));
  }

  /** The server reads the text, so that every spelling it knows works here too. */
  async #playTyped() {
    const field = typed("move-text", HTMLInputElement);
    const { host, turn } = this;
    if (!host || !field.value.trim()) return;
    if (!turn) throw new Error("You cannot move now.");
    const game = host.study.gameAt(host.study.cursor);
    const { last } = await api.view({ ...game, moves: [...game.moves, field.value.replace(/\s/g, "")] });
    field.value = "";
    if (last && this.turn === turn) this.play(last);
  }

  /** @param {string} point */
  choose(point) {
    const move = this.turn?.choose(point);
    this.draw();
    if (move) this.play(move.text);
  }

  /**
   * @param {string | null} from
   * @param {Color} color
   */
  lift(from, color) {
    const { turn } = this;
    if (!turn || turn.to || color !== turn.view.turn || !turn.legal.some((move) => move.from === from))
      return false;
    turn.from = from;
    this.draw();
    return true;
  }

  /**
   * @param {string | null} from
   * @param {string | undefined} to
   */
  drop(from, to) {
    if (to && this.turn?.destinations().has(to)) this.choose(to);
    else if (to !== from) this.cancel();
  }

  cancel() {
    this.turn?.cancel();
    this.draw();
  }
}
