// Turns clicks, drags, touches and keys on the board into points chosen and men dropped.

import { SIZE } from "./geometry.js";
import * as shapes from "./shapes.js";

/** @import { Board } from "./board.js" */
/** @import { Color } from "./types.js" */

/**
 * @typedef {object} Listener A man's origin is a point, or `null` for the hand.
 * @property {(point: string) => void} choose
 * @property {(from: string | null, color: Color) => boolean} lift Whether the man may be dragged.
 * @property {(from: string | null, to: string | undefined, color: Color) => void} drop
 * @property {() => void} cancel
 */

/** Pixels that a press must travel before it is a drag and not a click. */
const DRAG_THRESHOLD = 6;

/** @type {Record<string, {x: number, y: number}>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {Event} event */
const pointOf = ({ target }) => (target instanceof HTMLElement ? target.dataset.point : undefined);

export class Input {
  /** @type {Listener | undefined} */
  listener;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    const { element } = board;
    element.addEventListener("click", (event) => {
      const point = pointOf(event);
      if (point) this.listener?.choose(point);
    });
    element.addEventListener("keydown", (event) => this.#onKey(event));
    // A mouse must not take the focus, or the arrow keys would stop stepping through the game.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    document.addEventListener("pointerdown", (event) => this.#onPress(event));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.listener?.cancel());
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [from, direction] = [pointOf(event), ARROWS[event.key]];
    if (!from || !direction) return;
    event.preventDefault();
    const to = this.board.geometry.pointToward(from, direction);
    for (const [point, button] of this.board.buttons) button.tabIndex = point === to ? 0 : -1;
    this.board.buttons.get(to)?.focus();
  }

  /** @param {PointerEvent} press */
  #onPress(press) {
    if (press.button !== 0 || !press.isPrimary || !(press.target instanceof Element)) return;
    const from = pointOf(press) ?? null;
    const source = from ? this.board.men.get(from) : press.target.closest("[data-hand]");
    const color = /** @type {Color | null | undefined} */ (
      source?.getAttribute(from ? "data-color" : "data-hand")
    );
    if (!color) return;

    const pressed = new AbortController();
    const { signal } = pressed;
    const watch = (/** @type {PointerEvent} */ event) => {
      if (Math.hypot(event.x - press.x, event.y - press.y) < DRAG_THRESHOLD) return;
      pressed.abort();
      if (this.listener?.lift(from, color)) this.#drag(event, from, color);
    };
    document.addEventListener("pointermove", watch, { signal });
    document.addEventListener("pointerup", () => pressed.abort(), { signal });
    document.addEventListener("pointercancel", () => pressed.abort(), { signal });
  }

  /**
   * @param {PointerEvent} first
   * @param {string | null} from
   * @param {Color} color
   */
  #drag(first, from, color) {
    const { element, geometry, layers, men } = this.board;
    const held = shapes.man(color);
    const left = from ? men.get(from) : undefined;
    const dragging = new AbortController();
    const { signal } = dragging;
    const follow = (/** @type {PointerEvent} */ event) => shapes.place(held, geometry, this.#spot(event));
    const release = (/** @type {PointerEvent} */ event) => {
      dragging.abort();
      held.remove();
      const to = event.type === "pointerup" ? geometry.pointNear(this.#spot(event)) : undefined;
      this.listener?.drop(from, to, color);
      // Laid out while still marked, the man appears where it was dropped and does not slide there.
      left?.getBoundingClientRect();
      left?.classList.remove("lifted");
    };
    // With the pointer captured, the click that ends the drag reaches no point's button.
    element.setPointerCapture(first.pointerId);
    left?.classList.add("lifted");
    layers.held.append(follow(first));
    document.addEventListener("pointermove", follow, { signal });
    document.addEventListener("pointerup", release, { signal });
    document.addEventListener("pointercancel", release, { signal });
  }

  /** @param {PointerEvent} event */
  #spot({ x, y }) {
    const box = this.board.element.getBoundingClientRect();
    return { x: ((x - box.left) / box.width) * SIZE, y: ((y - box.top) / box.height) * SIZE };
  }
}
