// Turns drags and keys on the board into actions.

import { choose, dragMan, drop } from "../actions/board.js";
import { SIZE } from "../picture/picture.js";
import { isSecondTap } from "./taps.js";

/** @import { Color } from "../types.js" */
/** @import { Dispatch } from "../model/store.js" */
/** @import { Geometry, Spot } from "../picture/picture.js" */

/** Pixels that a press must travel before it is a drag and not a tap. */
const DRAG_THRESHOLD = 14;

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
 * The next point in the same row or column, so that the arrow keys reach them all.
 * @type {(geometry: Geometry, from: string, direction: Spot) => string}
 */
function pointToward(geometry, from, direction) {
  const origin = geometry.at(from);
  const ahead = geometry.points.flatMap((point) => {
    const { x, y } = geometry.at(point);
    const along = (x - origin.x) * direction.x + (y - origin.y) * direction.y;
    const inLine = direction.x ? y === origin.y : x === origin.x;
    return inLine && along > 0 ? [{ point, along }] : [];
  });
  return ahead.sort((a, b) => a.along - b.along)[0]?.point ?? from;
}

/**
 * The point on which a man let go at a spot lands, if any.
 * @type {(geometry: Geometry, spot: Spot) => string | undefined}
 */
const pointNear = (geometry, { x, y }) =>
  geometry.points.find((point) => {
    const centre = geometry.at(point);
    return Math.max(Math.abs(centre.x - x), Math.abs(centre.y - y)) <= geometry.step / 2;
  });

/**
 * @param {KeyboardEvent} event
 * @param {Geometry} geometry
 * @param {string} from
 */
export function moveFocus(event, geometry, from) {
  const direction = ARROWS[event.key];
  if (!direction) return;
  event.preventDefault();
  const to = pointToward(geometry, from, direction);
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
 * Browsers differ in how far a finger may slip and still click, so a press on a man is settled at its
 * release, and the click that may follow is dropped.
 * @param {Element} board
 */
function dropClick(board) {
  const over = new AbortController();
  const early = { capture: true, once: true, signal: over.signal };
  board.addEventListener("click", (event) => event.stopPropagation(), early);
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => over.abort(), early);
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
    if (isDrag) act(dragMan, { from, color, ...spotOf(board, event) });
  };
  const release = (/** @type {PointerEvent} */ event) => {
    pressed.abort();
    dropClick(board);
    if (event.type === "pointercancel") act(drop, from ?? undefined);
    else if (isDrag) act(drop, pointNear(geometry, spotOf(board, event)));
    else if (from && !isSecondTap()) act(choose, from);
  };
  document.addEventListener("pointermove", follow, { signal });
  document.addEventListener("pointerup", release, { signal });
  document.addEventListener("pointercancel", release, { signal });
}
