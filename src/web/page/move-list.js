// The moves in two columns, broken by comments and variations.

import { button, byId, html } from "./dom.js";
import { judgementOf, markOf, moveNumber, scoreText } from "./notation.js";

/** @import { MoveNode, Study } from "./study.js" */

/** @param {string} comment Commands such as `[%eval 0.1]` are for programs. */
const readable = (comment) => comment.replace(/\[%[^\]]*\]/g, "").trim();

class MoveList {
  /**
   * @param {Study} study
   * @param {number} firstPly
   * @param {(node: MoveNode) => void} onSelect
   */
  constructor(study, firstPly, onSelect) {
    this.study = study;
    this.firstPly = firstPly;
    this.onSelect = onSelect;
  }

  /** @param {MoveNode} node */
  plyOf(node) {
    return this.firstPly + node.depth - 1;
  }

  /**
   * @param {MoveNode} node
   * @param {Node | false} before
   * @param {Node | false} after
   */
  move(node, before, after) {
    const glyphs = node.allGlyphs();
    const isCurrent = node === this.study.cursor;
    const attributes = {
      class: `move ${judgementOf(glyphs) ?? ""}`,
      "aria-current": isCurrent && "step",
      tabindex: isCurrent ? 0 : -1,
    };
    const text = html("span", { class: "text" }, node.move + markOf(glyphs));
    return button(attributes, () => this.onSelect(node), before, text, after);
  }

  /**
   * @param {MoveNode} first
   * @returns {HTMLElement}
   */
  variation(first) {
    const element = html("div", { class: "variation" });
    let needsNumber = true;
    for (const node of first.line()) {
      const ply = this.plyOf(node);
      const number = (needsNumber || ply % 2 === 0) && html("span", { class: "number" }, moveNumber(ply));
      const notes = this.notes(node);
      element.append(this.move(node, number, false), ...notes);
      needsNumber = notes.length > 0;
    }
    return element;
  }

  /** @param {MoveNode} node */
  notes(node) {
    const comment = readable(node.allComments());
    const attributes = { class: `comment ${node.review?.judgement ?? ""}` };
    const variations = node.alternatives().map((other) => this.variation(other));
    return comment ? [html("span", attributes, comment), ...variations] : variations;
  }

  mainLine() {
    const gap = () => html("span", { class: "gap", "aria-hidden": "true" }, "…");
    const cells = document.createDocumentFragment();
    let rowIsOpen = false;
    for (const node of this.study.root.line()) {
      if (node.parent) {
        const ply = this.plyOf(node);
        const score = node.review?.score;
        if (!rowIsOpen) cells.append(html("span", { class: "index" }, String(Math.floor(ply / 2) + 1)));
        if (!rowIsOpen && ply % 2) cells.append(gap());
        cells.append(this.move(node, false, !!score && html("span", { class: "score" }, scoreText(score))));
        rowIsOpen = ply % 2 === 0;
      }
      const notes = this.notes(node);
      if (notes.length === 0) continue;
      if (rowIsOpen) cells.append(gap());
      cells.append(html("div", { class: "notes" }, ...notes));
      rowIsOpen = false;
    }
    return cells;
  }
}

/**
 * @param {Study} study
 * @param {number} firstPly Of the start position.
 * @param {(node: MoveNode) => void} onSelect
 */
export function drawMoves(study, firstPly, onSelect) {
  const box = byId("moves");
  const hadFocus = box.contains(document.activeElement);
  box.replaceChildren(new MoveList(study, firstPly, onSelect).mainLine());
  if (study.result) box.append(html("div", { class: "result" }, study.result.replaceAll("1/2", "½")));

  const current = box.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) {
    box.scrollTo(0, 0);
    return;
  }
  if (hadFocus) current.focus({ preventScroll: true });
  // `scrollIntoView` would also scroll the board out of a phone's screen.
  const top = current.offsetTop - box.scrollTop;
  const isInSight = top >= 0 && top + 2 * current.offsetHeight <= box.clientHeight;
  if (!isInSight) box.scrollTo(0, current.offsetTop + current.offsetHeight - box.clientHeight / 2);
}
