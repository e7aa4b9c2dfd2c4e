// The dialog that sets up a game: the rules, and for a game against the engine the opponent.

import { byId, html, typed } from "./dom.js";

/** @import { Rules, Setup } from "./types.js" */
/** @typedef {{color: string, skill: string, movetime: string}} Opponent */

/**
 * @typedef {object} Request
 * @property {string} title
 * @property {string} action The label of the button that confirms.
 * @property {Rules} rules
 * @property {Opponent} [opponent]
 * @property {boolean} [keepVariant] A set-up belongs to its variant.
 */

export class RulesForm {
  dialog = typed("setup-dialog", HTMLDialogElement);
  form = typed("setup-form", HTMLFormElement);

  /** @param {Setup} setup */
  constructor({ variants, skill }) {
    this.#field("variant").append(
      ...variants.map(({ name, title }) => html("option", { value: name }, title)),
    );
    Object.assign(this.#field("skill"), skill);
    this.#field("skill").addEventListener("input", () => this.#showSkill());
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }

  /**
   * The rule options that are not at their default, in the words of the form.
   * @param {Rules} rules
   */
  describe(rules) {
    return [...this.form.querySelectorAll("details label")].flatMap(
      ({ firstChild, lastElementChild: field }) => {
        const value = rules[field?.getAttribute("name") ?? ""];
        const choices = field instanceof HTMLSelectElement ? [...field.options] : [];
        const isDefault = value === (choices[0] ?? field).getAttribute("value");
        const text = choices.find((choice) => choice.value === value)?.text ?? value;
        return isDefault ? [] : [[firstChild?.textContent ?? "", text]];
      },
    );
  }

  #showSkill() {
    const { value, max } = this.#field("skill");
    byId("skill-text").textContent = value === max ? `${value} (full strength)` : `${value} of ${max}`;
  }

  /**
   * @template {Record<string, string>} T
   * @param {T} values
   */
  #read(values) {
    return /** @type {T} */ (
      Object.fromEntries(Object.keys(values).map((name) => [name, this.#field(name).value]))
    );
  }

  /**
   * @param {Request} request
   * @returns {Promise<{rules: Rules, opponent?: Opponent} | null>} `null` if dismissed.
   */
  async ask({ title, action, rules, opponent, keepVariant = false }) {
    byId("setup-title").textContent = title;
    byId("setup-confirm").textContent = action;
    byId("opponent-fields").hidden = !opponent;
    this.#field("variant").disabled = keepVariant;
    for (const [name, value] of Object.entries({ ...rules, ...opponent })) this.#field(name).value = value;
    this.#showSkill();
    this.dialog.returnValue = "";
    this.dialog.showModal();
    await new Promise((resolve) => this.dialog.addEventListener("close", resolve, { once: true }));
    if (this.dialog.returnValue !== "confirm") return null;
    return { rules: this.#read(rules), opponent: opponent && this.#read(opponent) };
  }
}
