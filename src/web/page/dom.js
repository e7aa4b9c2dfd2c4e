// Builds elements. Strings always become text nodes, so nothing that a user wrote can be markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | null | false | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * The page's element with this id, which must be of this type.
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/** @param {Record<string, boolean>} buttons Whether each button, by id, can be pressed. */
export function enable(buttons) {
  for (const [id, enabled] of Object.entries(buttons)) {
    typed(id, HTMLButtonElement).disabled = !enabled;
  }
}

/**
 * Replaces what a box holds without throwing a keyboard user out of it.
 * @param {string} id
 * @param {Node[]} children
 */
export function refill(id, children) {
  const box = byId(id);
  const focused = [...box.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
  box.replaceChildren(...children);
  box.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const box = byId("toast");
  box.textContent = message;
  box.className = "shown";
  window.clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (box.className = "unseen"), 2500 + 40 * message.length);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
