// The rules in force, the record's tags, and the fields for a position and a move.

import { askForName } from "../actions/dialogs.js";
import { request, type } from "../actions/page.js";
import { copy, enterPosition } from "../effects/exchange.js";
import { playTyped } from "../effects/requests.js";
import { departures } from "../model/rules.js";
import { answerTo, openStudy, rulesKey, shownGame, shownView } from "../model/select.js";
import { tagOf } from "../model/study.js";
import { openOn } from "../model/work.js";
import { clauseText, gameTitle, ruleWord } from "../texts/phrases.js";
import { html, live, nothing } from "../vendor/lit-html.js";
import { iconButton, onSubmit, valueOf } from "./controls.js";

/** @import { Clause, RuleOption, Rules } from "../types.js" */
/** @import { Texts } from "../texts/index.js" */
/** @import { Page } from "./controls.js" */

/** @type {(t: Texts, option: RuleOption, value: string) => string} */
export const choiceText = (t, { key, choices }, value) =>
  ruleWord(
    t,
    `${key}.${value}`,
    ruleWord(t, `.${value}`, choices.find(({ name }) => name === value)?.label ?? value),
  );

/**
 * The options that depart from the named game, or nothing if none does.
 * @type {(page: Page, rules: Rules) => string}
 */
export function changedOptions({ state, t }, rules) {
  const texts = departures(state.setup, rules).map(
    (option) => `${ruleWord(t, option.key, option.label)}: ${choiceText(t, option, rules[option.key])}`,
  );
  return texts.length ? t.setup.changed(texts.join("; ")) : "";
}

/** @type {(t: Texts, brief: Clause[] | undefined) => unknown} */
export const clauses = (t, brief = []) =>
  html`<ul class="clauses">
    ${brief.map((clause) => html`<li>${clauseText(t, clause)}</li>`)}
  </ul>`;

/** @param {Page} page */
function tags({ state, t }) {
  const study = openStudy(state)?.study;
  const known =
    study?.tags.filter(([name]) => tagOf(study, name) && name !== "White" && name !== "Black") ?? [];
  const rows = known.map(
    ([name, value]) =>
      html`<dt>${t.tags.get(name) ?? name}</dt>
        <dd>${value}</dd>`,
  );
  return rows.length ? html`<dl id="tags">${rows}</dl>` : nothing;
}

/** @param {Page} page */
export function facts(page) {
  const { state, t } = page;
  const { rules } = shownGame(state);
  const [doc, changed] = [openOn(state.work)?.doc, changedOptions(page, rules)];
  const rename = () => doc && page.act(askForName, doc);
  return html`<div id="facts" class="card">
    <div>
      <h2 id="game-title">${doc?.name ? `${doc.name} · ` : ""}${gameTitle(state, rules)}</h2>
      ${iconButton({ id: "rename", icon: "edit", label: t.library.rename, run: rename })}
    </div>
    ${changed ? html`<p id="changed-options">${changed}</p>` : nothing} ${tags(page)}
    <details id="rules">
      <summary>${t.board.rules}</summary>
      ${clauses(t, answerTo(state, "rules", rulesKey(rules)))}
    </details>
  </div>`;
}

/**
 * What is typed is tried on Enter, on a paste and on leaving the field. Copy takes the board's position.
 * @param {Page} page
 */
export function positionField({ state, act, t }) {
  const [view, { position }] = [shownView(state), state.typed];
  const fen = view?.fen ?? (state.work.screen === "editor" ? shownGame(state).start : null) ?? "";
  const enter = (/** @type {string} */ text) =>
    text.trim() && text !== fen ? act(request, enterPosition, text) : act(type, { position: null });
  const onInput = (/** @type {InputEvent} */ event) => {
    act(type, { position: valueOf(event) });
    if (event.inputType === "insertFromPaste") enter(valueOf(event));
  };
  const copyIt = () => view && act(request, copy, view.tagged_fen);
  return html`<form class="entry" @submit=${onSubmit(() => enter(position ?? fen))}>
    <label for="fen">${t.board.position}</label>
    <input
      id="fen"
      spellcheck="false"
      autocomplete="off"
      autocapitalize="off"
      enterkeyhint="go"
      .value=${live(position ?? fen)}
      @input=${onInput}
      @change=${(/** @type {Event} */ event) => enter(valueOf(event))}
    />
    ${iconButton({ id: "fen-copy", icon: "copy", label: t.board.copyPosition, isEnabled: Boolean(view), run: copyIt })}
  </form>`;
}

/** @param {Page} page */
export function moveField({ state, act, t }) {
  const { move } = state.typed;
  return html`<form class="entry" @submit=${onSubmit(() => move.trim() && act(request, playTyped, move))}>
    <label for="move-text">${t.board.move}</label>
    <input
      id="move-text"
      spellcheck="false"
      autocomplete="off"
      autocapitalize="off"
      enterkeyhint="go"
      placeholder=${t.board.moveExample}
      .value=${live(move)}
      @input=${(/** @type {Event} */ event) => act(type, { move: valueOf(event) })}
    />
  </form>`;
}
