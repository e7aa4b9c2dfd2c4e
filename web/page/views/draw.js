// Keeps the document in step with the state.

import { openStudy } from "../model/select.js";
import { textsOf } from "../texts/index.js";
import { render } from "../vendor/lit-html.js";
import { revealCurrentMove } from "./moves.js";
import { wholePage } from "./page.js";

/** @import { State } from "../model/state.js" */
/** @import { Store } from "../model/store.js" */

/** Milliseconds after a release in which its click may still come. */
const CLICK_DELAY = 100;

/**
 * What a template cannot say: the dialog's modality, and what is scrolled into sight.
 * @param {State} state
 * @param {State | undefined} before As it was last drawn.
 */
function finish(state, before) {
  document.documentElement.lang = textsOf(state).code;
  document.documentElement.style.colorScheme = state.preferences.theme;
  const dialog = document.querySelector("dialog");
  // Escape closes the dialog before the state hears of it, and a redraw in between must not reopen it.
  if (!state.dialog) dialog?.close();
  else if (state.dialog.name !== before?.dialog?.name && !dialog?.open) dialog?.showModal();

  const [open, wasOpen] = [openStudy(state), before && openStudy(before)];
  const hasMoved = open?.cursor !== wasOpen?.cursor || open?.study.id !== wasOpen?.study.id;
  if (hasMoved || open?.study.isReviewOwed !== wasOpen?.study.isReviewOwed) revealCurrentMove();
  const hasFailed = Object.keys(state.failures).length > Object.keys(before?.failures ?? {}).length;
  if (hasFailed || (state.notice && state.notice !== before?.notice)) {
    document.querySelector("#failure, #notice")?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * While a button beside the board is pressed, nothing is redrawn: it must not change or move away
 * before its click.
 * @param {() => void} draw
 * @returns {() => void}
 */
function heldByPresses(draw) {
  let [isHeld, timer] = [false, 0];
  const release = () => {
    isHeld = false;
    draw();
  };
  const releaseSoon = () => {
    if (isHeld) timer = window.setTimeout(release, CLICK_DELAY);
  };
  document.addEventListener("pointerdown", ({ target, button }) => {
    clearTimeout(timer);
    const isButton = target instanceof Element && target.closest("button:not([data-point]):enabled, #graph");
    if (isButton && button === 0) isHeld = true;
    else if (isHeld) release();
  });
  for (const name of ["pointerup", "pointercancel", "contextmenu", "blur"])
    addEventListener(name, releaseSoon);
  addEventListener("click", () => isHeld && release());
  return () => void (isHeld || draw());
}

/**
 * @param {Store} store
 * @param {HTMLElement} root
 */
export function keepDrawn(store, root) {
  /** @type {State | undefined} */
  let drawn;
  const draw = () => {
    const { state, act } = store;
    if (state === drawn) return;
    const before = drawn;
    drawn = state;
    render(wholePage({ state, act, t: textsOf(state) }), root);
    finish(state, before);
  };
  store.watch(heldByPresses(draw));
}
