// The dialog that sets up a game: the rules, and for a game to be played the opponent and the clock.

import { fillIn } from "../../actions/dialogs.js";
import { request } from "../../actions/page.js";
import { beginAnalysis, beginGame } from "../../effects/requests.js";
import { COLORS } from "../../model/notation.js";
import { furtherOptions, namedGameOf } from "../../model/rules.js";
import { answerTo, rulesKey } from "../../model/select.js";
import { ruleWord } from "../../texts/phrases.js";
import { html, live, nothing } from "../../vendor/lit-html.js";
import { button, gameSelect, select, valueOf } from "../controls.js";
import { changedOptions, choiceText, clauses } from "../facts.js";
import { frame } from "./frame.js";

/** @import { RuleOption } from "../../types.js" */
/** @import { Opponent } from "../../model/match.js" */
/** @import { Dialog } from "../../model/state.js" */
/** @import { Page } from "../controls.js" */
/** @typedef {Extract<Dialog, {name: "setup"}>} SetupDialog */

const CLOCKS = ["1+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "30+0"];
const MOVETIMES = [100, 1000, 3000, 10_000];

/** @type {(page: Page) => {[K in keyof Opponent]: [Opponent[K], string][]}} */
function opponentChoices({ state, t: { setup: t, colors, code } }) {
  const top = state.setup.levels.length;
  const remark = (/** @type {number} */ level) => ({ 1: t.beginner, [top]: t.fullStrength })[level];
  /** @type {<V>(values: V[], textOf: (value: V) => string) => [V, string][]} */
  const named = (values, textOf) => values.map((value) => [value, textOf(value)]);
  const levels = state.setup.levels.map((_, i) => i + 1);
  return {
    kind: named(["engine", "person"], (kind) => t.opponents[kind]),
    level: named(levels, (level) => [level, remark(level)].filter(Boolean).join(", ")),
    movetime: named(MOVETIMES, (time) => `${(time / 1000).toLocaleString(code)} s`),
    color: [["alternate", t.alternate], ...named(COLORS, (color) => colors[color])],
    clock: [
      ["", t.noClock],
      ...named(CLOCKS, (clock) => t.timeControl(clock.split("+")[0], clock.split("+")[1])),
    ],
  };
}

/** @type {(page: Page, dialog: SetupDialog) => unknown} */
function opponentFields(page, { opponent }) {
  const { state, act, t } = page;
  const choices = opponentChoices(page);
  /** @type {<K extends keyof Opponent>(name: K, label: string) => unknown} */
  const field = (name, label) =>
    select({ name, label, value: opponent[name], choices: choices[name] }, (value) =>
      act(fillIn, { opponent: { ...opponent, [name]: value } }),
    );
  const isEngine = opponent.kind === "engine";
  return [
    field("kind", t.setup.opponent),
    field("clock", t.setup.clock),
    isEngine ? [field("level", t.setup.level), field("color", t.setup.color)] : nothing,
    isEngine && opponent.level >= state.setup.levels.length ? field("movetime", t.setup.movetime) : nothing,
  ];
}

/** @type {(page: Page, dialog: SetupDialog, option: RuleOption) => unknown} */
function optionField({ act, t }, { rules }, option) {
  const { key, max } = option;
  const label = ruleWord(t, key, option.label);
  const set = (/** @type {string} */ value) => act(fillIn, { rules: { ...rules, [key]: value } });
  if (max !== null) {
    return html`<label
      >${label}<input
        type="number"
        name=${key}
        min="0"
        max=${max}
        required
        .value=${live(rules[key])}
        @input=${(/** @type {Event} */ event) => set(valueOf(event))}
    /></label>`;
  }
  /** @type {[string, string][]} */
  const choices = option.choices.map(({ name }) => [name, choiceText(t, option, name)]);
  return select({ name: key, label, value: rules[key], choices }, set);
}

/**
 * Options that the last game had are on show, and never carried over unseen.
 * @type {(page: Page, dialog: SetupDialog) => unknown}
 */
function ruleFields(page, dialog) {
  const { state, act, t } = page;
  const changed = changedOptions(page, dialog.rules);
  const reset = () => act(fillIn, { rules: namedGameOf(state.setup, dialog.rules).rules });
  return html`${
      changed
        ? html`<div id="setup-changed" class="message">
            <p>${changed}</p>
            ${button({ id: "usual-rules", label: t.setup.reset, run: reset }, "secondary")}
          </div>`
        : nothing
    }
    <details id="rule-options">
      <summary>${t.setup.options}</summary>
      <div class="fields">
        ${furtherOptions(state.setup).map((option) => optionField(page, dialog, option))}
      </div>
      <p class="aside">${t.setup.optionsHelp}</p>
    </details>
    <details id="setup-rules">
      <summary>${t.board.rules}</summary>
      ${clauses(t, answerTo(state, "dialogRules", rulesKey(dialog.rules)))}
    </details>`;
}

/** @type {(page: Page, dialog: SetupDialog) => unknown} */
export function setupDialog(page, dialog) {
  const { act, t } = page;
  const { purpose, rules, start, opponent } = dialog;
  const game = { rules, start, moves: [] };
  const isPlay = purpose === "play";
  const field = { label: t.setup.game, rules, isVariantFixed: Boolean(start) };
  const body = html`<div class="fields">
      ${gameSelect(page, field, (chosen) => act(fillIn, { rules: chosen }))}
      ${isPlay ? opponentFields(page, dialog) : nothing}
    </div>
    ${ruleFields(page, dialog)}`;
  const title = isPlay ? (start ? t.setup.fromPosition : t.play.newGame) : t.setup.newAnalysis;
  const run = () => (isPlay ? act(request, beginGame, game, opponent) : act(request, beginAnalysis, game));
  return frame(page, title, body, { label: t.setup.start, run });
}
