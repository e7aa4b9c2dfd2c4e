// The moves in two columns, broken by comments, lessons and variations.

import { playLesson } from "../actions/analysis.js";
import { STEPS, goTo, step } from "../actions/board.js";
import { glyphsOf, markOf, moveNumber, moverAt, resultText, scoreText } from "../model/notation.js";
import { firstPly } from "../model/select.js";
import { ROOT, alternativesTo, childrenOf, lineFrom, mainLine } from "../model/tree.js";
import { consequences } from "../texts/phrases.js";
import { guard, html, nothing } from "../vendor/lit-html.js";
import { iconButton } from "./controls.js";

/** @import { OpenStudy } from "../model/study.js" */
/** @import { Page } from "./controls.js" */

/** @param {string} comment Commands such as `[%clk 0:05]` are for programs. */
const readable = (comment) => comment.replace(/\[%[^\]]*\]/g, "").trim();

const commentOf = (comment = "") =>
  readable(comment) ? [html`<span class="comment">${readable(comment)}</span>`] : [];

/** @type {(ply: number, isFirst: boolean) => unknown} */
const numberBefore = (ply, isFirst) =>
  isFirst || ply % 2 === 0 ? html`<span class="number">${moveNumber(ply)}</span>` : nothing;

/**
 * A line in which each move leads to the position after it.
 * @param {string[]} moves
 * @param {number} ply Of the first.
 * @param {(moves: string[]) => void} onPlay
 * @param {number} [shown] How many of them are on the board.
 */
export const playableLine = (moves, ply, onPlay, shown) =>
  moves.map(
    (move, i) =>
      html`<button
        type="button"
        tabindex=${i ? -1 : 0}
        aria-current=${i + 1 === shown ? "step" : nothing}
        @click=${() => onPlay(moves.slice(0, i + 1))}
      >
        ${numberBefore(ply + i, i === 0)}${move}
      </button> `,
  );

/** Each method takes a node, and the ply of its move. */
class MoveList {
  /**
   * @param {Page} page
   * @param {OpenStudy} open
   */
  constructor({ act, t }, { study, cursor }) {
    this.act = act;
    this.t = t;
    this.nodes = study.nodes;
    this.cursor = cursor;
  }

  /** @type {(node: number, before: unknown, after: unknown) => unknown} */
  move(node, before, after) {
    const { move, glyphs, review } = this.nodes[node];
    const marks = new Set([markOf(glyphs), markOf(glyphsOf(review?.judgement))].filter(Boolean));
    const isCurrent = node === this.cursor;
    return html`<button
      type="button"
      class="move ${review?.judgement ?? ""}"
      aria-current=${isCurrent ? "step" : nothing}
      tabindex=${isCurrent ? 0 : -1}
      @click=${() => this.act(goTo, node)}
    >
      ${before}<span class="text">${move}${[...marks].join(" ")}</span>${after}
    </button>`;
  }

  /** @type {(node: number, ply: number) => unknown[]} */
  lesson(node, ply) {
    const { parent, review } = this.nodes[node];
    const [{ judgement, lesson, remark }, t] = [review ?? {}, this.t.review];
    if (!judgement || !lesson) return [];
    /** @type {(kind: string, label: string, moves: string[], from: number, first: number) => unknown} */
    const line = (kind, label, moves, from, first) =>
      moves.length
        ? html`<p class="line ${kind}">
            ${label} ${playableLine(moves, first, (part) => this.act(playLesson, part, from))}
          </p>`
        : nothing;
    const words = html`<strong class=${judgement}>${t.judgements[judgement]}.</strong>
      ${consequences(this.t, lesson, moverAt(ply))}`;
    return [
      html`<div class="lesson">
        <p>${remark ? readable(remark) : words}</p>
        ${line("refutation", t.punishment, lesson.refutation, node, ply + 1)}
        ${line("better", t.better, lesson.best, parent, ply)}
      </div>`,
    ];
  }

  /** @type {(node: number, ply: number) => unknown[]} */
  notes(node, ply) {
    const [next] = childrenOf(this.nodes, node);
    return [
      ...commentOf(this.nodes[node].comment),
      ...this.lesson(node, ply),
      ...alternativesTo(this.nodes, node).map((other) => this.variation(other, ply)),
      ...commentOf(this.nodes[next]?.intro),
    ];
  }

  /** @type {(first: number, ply: number) => unknown} */
  variation(first, ply) {
    let needsNumber = true;
    const steps = lineFrom(this.nodes, first).map((node, i) => {
      const [move, notes] = [
        this.move(node, numberBefore(ply + i, needsNumber), nothing),
        this.notes(node, ply + i),
      ];
      needsNumber = notes.length > 0;
      return [move, notes];
    });
    return html`<div class="variation">${commentOf(this.nodes[first].intro)}${steps}</div>`;
  }

  /**
   * A move's cells. Each has its place in the list, so notes that arrive later move no button.
   * @type {(node: number, ply: number, opensRow: boolean, notes: unknown[]) => unknown}
   */
  cells(node, ply, opensRow, notes) {
    const gap = html`<span class="gap" aria-hidden="true">…</span>`;
    const [score, isMove, isWhite] = [this.nodes[node].review?.score, node !== ROOT, ply % 2 === 0];
    return [
      isMove && opensRow
        ? html`<span class="index">${Math.floor(ply / 2) + 1}</span>${isWhite ? nothing : gap}`
        : nothing,
      isMove
        ? this.move(node, nothing, score ? html`<span class="score">${scoreText(score)}</span>` : nothing)
        : nothing,
      notes.length
        ? html`${isMove && isWhite ? gap : nothing}
            <div class="notes">${notes}</div>`
        : nothing,
    ];
  }

  /** @param {number} first The ply of the first move. */
  mainLine(first) {
    let isRowOpen = false;
    return mainLine(this.nodes).map((node, depth) => {
      const ply = first + depth - 1;
      const notes = this.notes(node, ply);
      const cells = this.cells(node, ply, !isRowOpen, notes);
      isRowOpen = node !== ROOT && ply % 2 === 0 && notes.length === 0;
      return cells;
    });
  }
}

/** @type {(page: Page, open: OpenStudy, extra?: unknown) => unknown} */
export function moveList(page, open, extra = nothing) {
  const { nodes, result } = open.study;
  const first = firstPly(page.state);
  return html`<div id="moves" role="group" tabindex="0" aria-label=${page.t.board.moves}>
    ${guard([nodes, open.cursor, first, page.t], () => new MoveList(page, open).mainLine(first))}
    ${result ? html`<div class="result">${resultText(result)}</div>` : nothing} ${extra}
  </div>`;
}

/** @type {(page: Page, open: OpenStudy) => unknown} */
export function stepButtons({ act, t }, open) {
  const buttons = /** @type {(keyof typeof STEPS)[]} */ (Object.keys(STEPS)).map((id) =>
    iconButton({
      id,
      label: t.board.steps[id],
      isEnabled: STEPS[id](open) !== open.cursor,
      repeats: true,
      run: () => act(step, id),
    }),
  );
  return html`<div class="buttons">${buttons}</div>`;
}

/** Scrolls the list alone: `scrollIntoView` would also take the board off a phone's screen. */
export function revealCurrentMove() {
  const box = document.getElementById("moves");
  const current = box?.querySelector("[aria-current]");
  if (!box) return;
  if (!(current instanceof HTMLElement)) return box.scrollTo(0, 0);
  if (box.querySelector(".move:focus")) current.focus({ preventScroll: true });
  const top = current.offsetTop - box.scrollTop;
  const isInSight = top >= 0 && top + 4 * current.offsetHeight <= box.clientHeight;
  if (!isInSight) box.scrollTo(0, current.offsetTop - current.offsetHeight);
}
