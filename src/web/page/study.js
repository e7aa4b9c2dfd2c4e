// A game as a tree of moves, with a cursor in it. A node's first child continues its line.

import * as api from "./api.js";
import { GLYPHS } from "./notation.js";

/** @import { Game, GameRecord, Review, Rules, Step, View } from "./types.js" */
/** @typedef {{record: GameRecord, cursor: string[]}} SavedStudy */

export class MoveNode {
  /** @type {MoveNode[]} */
  children = [];
  /** @type {number[]} */
  glyphs = [];
  comment = "";
  /** @type {Review | undefined} */
  review;
  /** @type {View | undefined} */
  view;

  /**
   * @param {MoveNode | null} parent
   * @param {string} move
   */
  constructor(parent, move) {
    this.parent = parent;
    this.move = move;
    /** @type {number} Moves since the start of the game. */
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /**
   * The node after a move, which is added if it is new.
   * @param {string} move
   */
  child(move) {
    const known = this.children.find((child) => child.move === move);
    if (known) return known;
    const child = new MoveNode(this, move);
    this.children.push(child);
    return child;
  }

  /**
   * @param {string[]} moves
   * @returns {MoveNode}
   */
  follow(moves) {
    return moves.reduce((node, move) => node.child(move), /** @type {MoveNode} */ (this));
  }

  /** The moves from the start of the game to here. */
  path() {
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** This node and the rest of its line. */
  line() {
    const nodes = [];
    for (let node = /** @type {MoveNode} */ (this); node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** The other moves that were tried in place of this one, if it continues its line. */
  alternatives() {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  /** The record's own glyphs, behind the one that a review gave. */
  allGlyphs() {
    const judgement = this.review?.judgement;
    return judgement ? [...new Set([GLYPHS[judgement], ...this.glyphs])] : this.glyphs;
  }

  /** The record's own comment, and a review's remark. */
  allComments() {
    const remark = this.review?.remark ?? "";
    return this.comment.includes(remark) ? this.comment : `${this.comment} ${remark}`.trim();
  }
}

/**
 * @param {MoveNode} from
 * @param {Step[]} steps
 */
function graft(from, steps) {
  let parent = from;
  for (const { move, glyphs, comment, review, variations } of steps) {
    const node = Object.assign(parent.child(move), { glyphs, comment, review });
    for (const variation of variations) graft(parent, variation);
    parent = node;
  }
}

/**
 * @param {MoveNode | undefined} first
 * @param {(node: MoveNode) => Pick<Step, "glyphs" | "comment" | "review">} notesOf
 * @returns {Step[]}
 */
function stepsFrom(first, notesOf) {
  return (first?.line() ?? []).map((node) => ({
    move: node.move,
    ...notesOf(node),
    variations: node.alternatives().map((other) => stepsFrom(other, notesOf)),
  }));
}

export class Study {
  root = new MoveNode(null, "");

  /** @param {SavedStudy} saved */
  constructor({ record, cursor }) {
    this.rules = record.rules;
    this.start = record.start;
    this.tags = record.tags;
    this.result = record.result;
    this.root.comment = record.intro;
    graft(this.root, record.steps);
    this.cursor = this.root.follow(cursor);
  }

  /**
   * @param {Rules} rules
   * @param {string | null} start
   */
  static empty(rules, start = null) {
    const record = { rules, start, tags: [], result: null, intro: "", steps: [] };
    return new Study({ record, cursor: [] });
  }

  /** The last node of the main line. */
  end() {
    return this.root.line().at(-1) ?? this.root;
  }

  /** @param {string} name */
  tag(name) {
    const value = this.tags.find(([key]) => key === name)?.[1];
    return value && !/^[?.]*$/.test(value) ? value : undefined;
  }

  /**
   * @param {MoveNode} node
   * @returns {Game}
   */
  gameAt(node) {
    return { rules: this.rules, start: this.start, moves: node.path().map(({ move }) => move) };
  }

  /** @param {MoveNode} node */
  async viewAt(node) {
    return (node.view ??= await api.view(this.gameAt(node)));
  }

  /**
   * Makes the line through a node the main line.
   * @param {MoveNode} node
   */
  promote(node) {
    for (const step of node.path()) {
      const siblings = step.parent?.children ?? [];
      siblings.unshift(...siblings.splice(siblings.indexOf(step), 1));
    }
    this.result = null;
  }

  /**
   * Removes a move and all that follows it, and puts the cursor before it.
   * @param {MoveNode} node
   */
  remove(node) {
    if (!node.parent) return;
    if (this.root.line().includes(node)) this.result = null;
    node.parent.children = node.parent.children.filter((child) => child !== node);
    this.cursor = node.parent;
  }

  /** The record for others to read, with a review's findings among its notes. */
  annotated() {
    return this.#record((node) => ({ glyphs: node.allGlyphs(), comment: node.allComments() }));
  }

  /** @returns {SavedStudy} */
  toJSON() {
    const record = this.#record(({ glyphs, comment, review }) => ({ glyphs, comment, review }));
    return { record, cursor: this.gameAt(this.cursor).moves };
  }

  /**
   * @param {Parameters<typeof stepsFrom>[1]} notesOf
   * @returns {GameRecord}
   */
  #record(notesOf) {
    const { rules, start, tags, result, root } = this;
    const steps = stepsFrom(root.children[0], notesOf);
    return { rules, start, tags, result, intro: root.comment, steps };
  }
}
