// The small parts that every view uses. A view is a function from the state to a template, in which
// whatever is interpolated stays text.

import { namedGameOf, namedGames } from "../model/rules.js";
import { ruleWord } from "../texts/phrases.js";
import { html, live } from "../vendor/lit-html.js";

/** @import { Color, Rules } from "../types.js" */
/** @import { State } from "../model/state.js" */
/** @import { Dispatch } from "../model/store.js" */
/** @import { Texts } from "../texts/index.js" */
/** @typedef {{state: State, act: Dispatch, t: Texts}} Page */
/** @typedef {{id: string, label: string, icon?: string, isEnabled?: boolean, repeats?: boolean, run: () => void}} Command */

/** @param {string} name */
export const icon = (name) => html`<svg class="icon" aria-hidden="true"><use href="#i-${name}" /></svg>`;

/** @param {Color} color */
export const manIcon = (color) =>
  html`<svg class="man-icon" viewBox="-1.1 -1.1 2.2 2.2" aria-hidden="true">
    <use href="#man-${color}" />
  </svg>`;

/**
 * @param {Command} command
 * @param {string} [kind]
 */
export const button = ({ id, label, icon: name, isEnabled = true, run }, kind = "") =>
  html`<button type="button" id=${id} class=${kind} ?disabled=${!isEnabled} @click=${() => run()}>
    ${name && icon(name)}<span>${label}</span>
  </button>`;

/** @param {Command} command */
export const iconButton = ({ id, label, icon: name = id, isEnabled = true, repeats, run }) =>
  html`<button
    type="button"
    id=${id}
    class="tool"
    aria-label=${label}
    title=${label}
    ?data-repeats=${repeats}
    ?disabled=${!isEnabled}
    @click=${() => run()}
  >
    ${icon(name)}
  </button>`;

/**
 * A command that does not apply is disabled and keeps its place, so that the others stand still.
 * @param {Command[]} commands
 */
export const toolbar = (commands) =>
  html`<div class="buttons">${commands.map((command) => button(command))}</div>`;

/** @param {Event} event */
export const valueOf = ({ target }) => /** @type {HTMLInputElement} */ (target).value;

/** @type {(run: () => void) => (event: Event) => void} */
export const onSubmit = (run) => (event) => {
  event.preventDefault();
  run();
};

/**
 * A choice is a value, its text, and perhaps a heading that it shares with its neighbours.
 * @template {string | number} V
 * @param {{name: string, label: string, value: V, choices: [V, string, string?][], isWide?: boolean}} field
 * @param {(value: V) => void} onChange
 */
export function select({ name, label, value, choices, isWide }, onChange) {
  const change = (/** @type {Event} */ { target }) =>
    onChange(choices[/** @type {HTMLSelectElement} */ (target).selectedIndex][0]);
  /** @param {string | undefined} heading */
  function group(heading) {
    const options = choices
      .filter((choice) => choice[2] === heading)
      .map(([one, text]) => html`<option value=${one} .selected=${live(one === value)}>${text}</option>`);
    return heading ? html`<optgroup label=${heading}>${options}</optgroup>` : options;
  }
  return html`<label class=${isWide ? "wide" : ""}
    >${label}<select name=${name} @change=${change}>
      ${[...new Set(choices.map((choice) => choice[2]))].map(group)}
    </select></label
  >`;
}

/**
 * Offers the variants and the rule sets by family, the best known first. Choosing one gives its rules with no option changed.
 * @param {Page} page
 * @param {{label: string, rules: Rules, isVariantFixed?: boolean}} field
 * @param {(rules: Rules) => void} onChange
 */
export function gameSelect({ state: { setup }, t }, { label, rules, isVariantFixed }, onChange) {
  const games = namedGames(setup).filter((game) => !isVariantFixed || game.rules.variant === rules.variant);
  /** @type {(game: (typeof games)[0]) => [string, string, string]} */
  const choice = ({ name, title, family }) => [name, ruleWord(t, name, title), t.setup.families[family]];
  const ofFamily = (/** @type {string} */ wanted) => games.filter(({ family }) => family === wanted);
  const choices = Object.keys(t.setup.families).flatMap(ofFamily).map(choice);
  const field = { name: "game", label, value: namedGameOf(setup, rules).name, choices, isWide: true };
  return select(field, (name) => onChange(games.find((game) => game.name === name)?.rules ?? rules));
}
