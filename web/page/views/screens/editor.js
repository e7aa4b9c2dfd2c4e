// The panel of the position editor.

import { askForGame } from "../../actions/dialogs.js";
import { changeDraft, changeRules, clearBoard, editStart, pickTool } from "../../actions/editor.js";
import { request } from "../../actions/page.js";
import { beginAnalysis } from "../../effects/requests.js";
import { COLORS } from "../../model/notation.js";
import { variantOf } from "../../model/rules.js";
import { answerTo, shownGame, shownKey, shownView } from "../../model/select.js";
import { endingText } from "../../texts/phrases.js";
import { html, live } from "../../vendor/lit-html.js";
import { button, gameSelect, icon, manIcon, select } from "../controls.js";

/** @import { Color } from "../../types.js" */
/** @import { Page } from "../controls.js" */

/** @param {Page} page */
function tools({ state, act, t }) {
  const tool = (/** @type {Color | "empty"} */ name) =>
    html`<label>
      <input
        type="radio"
        name="tool"
        value=${name}
        .checked=${live(state.tool === name)}
        @change=${() => act(pickTool, name)}
      />
      ${name === "empty" ? icon("close") : manIcon(name)}${t.editor.tools[name]}
    </label>`;
  return html`<fieldset class="tools">
    <legend>${t.editor.tool}</legend>
    ${COLORS.map(tool)}${tool("empty")}
  </fieldset>`;
}

/** @param {Page} page */
function layoutFields({ state, act, t }) {
  const { rules, hands, turn } = state.work.draft;
  /** @type {[number, string][]} */
  const counts = Array.from({ length: variantOf(state.setup, rules).men + 1 }, (_, men) => [
    men,
    String(men),
  ]);
  /** @type {[Color, string][]} */
  const sides = COLORS.map((color) => [color, t.colors[color]]);
  const hand = (/** @type {Color} */ color) =>
    select({ name: color, label: t.editor.hands[color], value: hands[color], choices: counts }, (men) =>
      act(changeDraft, { hands: { ...hands, [color]: men } }),
    );
  return [
    COLORS.map(hand),
    select({ name: "turn", label: t.editor.turn, value: turn, choices: sides, isWide: true }, (side) =>
      act(changeDraft, { turn: side }),
    ),
  ];
}

/** @param {Page} page */
export function editorPanel(page) {
  const { state, act, t } = page;
  const [game, ending] = [shownGame(state), shownView(state)?.ending];
  const problem = answerTo(state, "draftProblem", shownKey(state));
  const play = () => act(askForGame, "play", game.rules, game.start);
  const study = () => act(request, beginAnalysis, game, state.work.draft.name);
  return html`<div id="editor" class="padded">
    ${tools(page)}
    <div class="fields">
      ${gameSelect(page, { label: t.setup.game, rules: game.rules }, (rules) => act(changeRules, rules))}
      ${layoutFields(page)}
      ${button({ id: "editor-start", label: t.editor.start, run: () => act(editStart, game.rules) }, "secondary")}
      ${button({ id: "editor-clear", label: t.editor.clear, run: () => act(clearBoard) }, "secondary")}
      ${button({ id: "editor-play", label: t.editor.play, isEnabled: !problem && !ending, run: play }, "secondary")}
      ${button({ id: "editor-analyse", label: t.screens.analysis, isEnabled: !problem, run: study }, "primary")}
    </div>
    <p id="editor-problem" role="status">
      ${problem ? t.editor.problem(problem) : ending && endingText(t, ending)}
    </p>
  </div>`;
}
