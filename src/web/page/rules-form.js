// The dialog that sets up a game: the rules, and for a game against the engine the opponent.

import { byId, html, typed } from "./dom.js";

/** @import { RuleOption, Rules, Setup } from "./types.js" */
/** @typedef {{color: string, skill: string, movetime: string}} Opponent */

/**
 * @typedef {object} Request
 * @property {string} title
 * @property {string} action The label of the button that confirms.
 * @property {Rules} rules
 * @property {Opponent} [opponent]
 * @property {boolean} [keepVariant] A set-up belongs to its variant.
 */

/** The options that stand at the top of the dialog. The rest are folded away. */
const PROMINENT = ["variant", "rule_set"];

/** @param {RuleOption} option */
function labelledField({ key, label, help, choices, max }) {
  const field =
    max === null
      ? html("select", { name: key }, ...choices.map((one) => html("option", { value: one.name }, one.label)))
      : html("input", { type: "number", name: key, min: 0, max, required: true });
  return html("label", { title: help, class: PROMINENT.includes(key) && "wide" }, label, field);
}

export class RulesForm {
  dialog = typed("setup-dialog", HTMLDialogElement);
  form = typed("setup-form", HTMLFormElement);
  /** @type {Set<string>} The fields that the user has set, which a rule set leaves alone. */
  #chosen = new Set();
  /** @type {Rules} What the rule set now shown presets. */
  #presets = {};

  /** @param {Setup} setup */
  constructor({ options, skill }) {
    this.options = options;
    for (const option of options) {
      byId(PROMINENT.includes(option.key) ? "game-fields" : "option-fields").append(labelledField(option));
      this.#field(option.key).addEventListener("input", () => this.#chosen.add(option.key));
    }
    this.#field("rule_set").addEventListener("change", () => this.#applyRuleSet());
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
    return this.options.flatMap(({ key, label, choices, default: usual }) => {
      const value = rules[key] ?? usual;
      const text = choices.find(({ name }) => name === value)?.label ?? value;
      return key === "variant" || value === usual ? [] : [[label, text]];
    });
  }

  #presetsShown() {
    const choices = this.options.find(({ key }) => key === "rule_set")?.choices;
    return choices?.find(({ name }) => name === this.#field("rule_set").value)?.presets ?? {};
  }

  /** Takes back what the last rule set filled in, and fills in the new one's values. */
  #applyRuleSet() {
    const presets = this.#presetsShown();
    for (const { key, default: usual } of this.options) {
      const isPreset = key in presets || key in this.#presets;
      if (isPreset && !this.#chosen.has(key)) this.#field(key).value = presets[key] ?? usual;
    }
    this.#presets = presets;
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
    // A game that an older version stored lacks the newer options.
    const all = Object.fromEntries(this.options.map((one) => [one.key, rules[one.key] ?? one.default]));
    for (const [name, value] of Object.entries({ ...all, ...opponent })) this.#field(name).value = value;
    this.#chosen = new Set(keepVariant ? ["variant"] : []);
    this.#presets = this.#presetsShown();
    this.#showSkill();
    this.dialog.returnValue = "";
    this.dialog.showModal();
    await new Promise((resolve) => this.dialog.addEventListener("close", resolve, { once: true }));
    if (this.dialog.returnValue !== "confirm") return null;
    return { rules: this.#read(all), opponent: opponent && this.#read(opponent) };
  }
}
