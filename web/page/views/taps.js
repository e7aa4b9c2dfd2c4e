// The second tap of a double tap does nothing, whatever the first has brought up under the finger.
// Only a field, or a button that is marked `data-repeats`, takes a second tap after its own first.

/** Milliseconds from one tap to the next, within which systems take them for a double one. */
const DOUBLE_TAP = 500;
/** Pixels by which the second may miss the first. */
const REACH = { mouse: 10, finger: 28 };

/** @type {{control: Element | null, x: number, y: number, time: number} | undefined} */
let first;
let isSecond = false;

/** @param {Event} event */
const controlOf = ({ target }) =>
  target instanceof Element ? target.closest("button, input, textarea, select") : null;

/** @type {(event: MouseEvent, isNear: boolean) => boolean} */
function follows(event, isNear) {
  const control = controlOf(event);
  const mayRepeat = control === first?.control && control?.matches("[data-repeats], input, textarea");
  return Boolean(first && event.timeStamp - first.time < DOUBLE_TAP && isNear && !mayRepeat);
}

/** @param {MouseEvent} event */
const remember = (event) =>
  void (first = { control: controlOf(event), x: event.x, y: event.y, time: event.timeStamp });

/** Whether the press that is under way, or has just ended, is a second tap. */
export const isSecondTap = () => isSecond;

export function guardAgainstSecondTaps() {
  const early = { capture: true };
  /** @param {MouseEvent} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {PointerEvent} event */
  const onPress = (event) => {
    const distance = first ? Math.hypot(event.x - first.x, event.y - first.y) : Infinity;
    isSecond = follows(event, distance <= REACH[event.pointerType === "mouse" ? "mouse" : "finger"]);
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    // A click with no count comes from a key, and has no place but its button.
    const isKey = event.detail === 0;
    if (!event.isTrusted) return;
    if (isKey ? follows(event, controlOf(event) === first?.control) : isSecond) swallow(event);
    else if (isKey && controlOf(event)?.matches("button")) remember(event);
  };
  window.addEventListener("pointerdown", onPress, early);
  window.addEventListener("pointerup", (event) => isSecond || remember(event), early);
  // It is this event that focuses a field or opens a list.
  window.addEventListener("mousedown", (event) => isSecond && controlOf(event) && swallow(event), early);
  window.addEventListener("click", onClick, early);
}
