// Turns drags and keys on the board into actions.

import { dragMan, drop } from "../actions/board.js";
import { SIZE } from "./geometry.js";

/** @import { Color } from "../types.js" */
/** @import { Dispatch } from "../model/store.js" */
/** @import { Geometry, Spot } from "./geometry.js" */

/** Pixels that a press must travel before it is a drag and not a click. */
const DRAG_THRESHOLD = 6;

/** @type {Record<string, Spot | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * A mouse must not take the focus, or the arrow keys would stop stepping through the game.
 * @param {MouseEvent} event
 */
export function keepFocusOff(event) {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * @param {KeyboardEvent} event
 * @param {Geometry} geometry
 * @param {string} from
 */
export function moveFocus(event, geometry, from) {
  const direction = ARROWS[event.key];
  if (!direction) return;
  event.preventDefault();
  const to = geometry.pointToward(from, direction);
  for (const button of document.querySelectorAll("#board button")) {
    if (!(button instanceof HTMLElement)) continue;
    button.tabIndex = button.dataset.point === to ? 0 : -1;
    if (button.dataset.point === to) button.focus();
  }
}

/**
 * @param {Element} board
 * @param {PointerEvent} event
 */
function spotOf(board, { x, y }) {
  const box = board.getBoundingClientRect();
  return { x: ((x - box.left) / box.width) * SIZE, y: ((y - box.top) / box.height) * SIZE };
}

/**
 * @param {PointerEvent} press
 * @param {Dispatch} act
 * @param {Geometry} geometry
 * @param {string | null} from `null` for the hand.
 * @param {Color} color
 */
export function watchForDrag(press, act, geometry, from, color) {
  const board = document.getElementById("board");
  if (press.button !== 0 || !press.isPrimary || !board) return;
  const pressed = new AbortController();
  const { signal } = pressed;
  let isDrag = false;
  const follow = (/** @type {PointerEvent} */ event) => {
    isDrag ||= Math.hypot(event.x - press.x, event.y - press.y) >= DRAG_THRESHOLD;
    if (!isDrag) return;
    // With the pointer captured, the click that ends the drag reaches no point's button.
    board.setPointerCapture(event.pointerId);
    act(dragMan, { from, color, ...spotOf(board, event) });
  };
  const release = (/** @type {PointerEvent} */ event) => {
    pressed.abort();
    act(drop, event.type === "pointerup" ? geometry.pointNear(spotOf(board, event)) : (from ?? undefined));
  };
  document.addEventListener("pointermove", follow, { signal });
  document.addEventListener("pointerup", release, { signal });
  document.addEventListener("pointercancel", release, { signal });
}
