// Puts a move together point by point, by narrowing down the server's list of legal moves.

import { opposite, parseMove } from "./notation.js";

/** @import { Color, Move, View } from "./types.js" */

export class Turn {
  /** @type {string | null} The man picked up. */
  from = null;
  /** @type {string | null} Where the man has landed, while captures are still to be chosen. */
  to = null;
  /** @type {string[]} */
  captures = [];

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.legal = view.moves.map(parseMove);
  }

  /** The legal moves that agree with what has been chosen so far. */
  candidates() {
    return this.legal.filter(
      (move) =>
        move.from === this.from &&
        (this.to === null || move.to === this.to) &&
        this.captures.every((point) => move.captures.includes(point)),
    );
  }

  /** The men that can be picked up. */
  sources() {
    return new Set(this.to ? [] : this.legal.flatMap(({ from }) => from ?? []));
  }

  /** Where the man picked up, or one from the hand, can land. */
  destinations() {
    return new Set(this.to ? [] : this.candidates().map(({ to }) => to));
  }

  /** The men that can be taken now. */
  victims() {
    const all = this.to ? this.candidates().flatMap(({ captures }) => captures) : [];
    return new Set(all.filter((point) => !this.captures.includes(point)));
  }

  /** The board with the unfinished move on it. */
  men() {
    /** @type {Record<string, Color>} */
    const men = { ...this.view.men };
    if (!this.to) return men;
    for (const point of [this.from ?? [], this.captures].flat()) delete men[point];
    return { ...men, [this.to]: this.view.turn };
  }

  /** What the player has to do next. */
  prompt() {
    if (this.to) return `Mill! Take a ${opposite(this.view.turn)} man`;
    if (this.from) return `Choose where ${this.from} goes`;
    const verbs = [this.destinations().size && "place", this.sources().size && "move"];
    return verbs.filter(Boolean).join(" or ");
  }

  cancel() {
    this.from = this.to = null;
    this.captures = [];
  }

  /**
   * Chooses a point. One that makes no sense takes the choices back.
   * @param {string} point
   * @returns {Move | undefined} The move, once it is whole.
   */
  choose(point) {
    if (this.victims().has(point)) {
      this.captures.push(point);
    } else if (this.destinations().has(point)) {
      this.to = point;
    } else if (this.sources().has(point) && point !== this.from) {
      this.from = point;
    } else if (!this.to || point === this.to) {
      this.cancel();
    }
    if (!this.to) return undefined;
    return this.candidates().find(({ captures }) => captures.length === this.captures.length);
  }
}
