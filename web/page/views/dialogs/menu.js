// The dialog of the language, the colours and the keys.

import { prefer } from "../../actions/page.js";
import { LANGUAGES } from "../../texts/index.js";
import { html } from "../../vendor/lit-html.js";
import { select } from "../controls.js";
import { lessonButton } from "../screens/lesson.js";
import { frame } from "./frame.js";

/** @import { Preferences } from "../../model/state.js" */
/** @import { Page } from "../controls.js" */

/** @param {Page} page */
function keys({ t: { menu, page } }) {
  /** @type {[string[], string][]} */
  const rows = [
    [["←", "→"], menu.keys.step],
    [["Home", "End"], menu.keys.jump],
    [["Tab"], menu.keys.board],
    [["Esc"], menu.keys.putBack],
    [["M"], menu.keys.move],
    [["H"], menu.keys.hint],
    [["E"], menu.keys.engine],
    [[menu.control, "Z"], page.undo],
    [[menu.control, "Y"], page.redo],
    [[menu.control, "V"], menu.keys.paste],
  ];
  return rows.map(
    ([names, use]) =>
      html`<dt>${names.map((name) => html`<kbd>${name}</kbd> `)}</dt>
        <dd>${use}</dd>`,
  );
}

/** @param {Page} page */
export function menuDialog(page) {
  const { state, act, t } = page;
  /** @type {[string, string][]} */
  const languages = LANGUAGES.map(({ code, name }) => [code, name]);
  /** @type {[Preferences["theme"], string][]} */
  const themes = [
    ["", t.menu.system],
    ["light", t.menu.light],
    ["dark", t.menu.dark],
  ];
  const body = html`<div class="fields">
      ${select({ name: "language", label: t.menu.language, value: t.code, choices: languages }, (language) => act(prefer, { language }))}
      ${select({ name: "theme", label: t.menu.theme, value: state.preferences.theme, choices: themes }, (theme) => act(prefer, { theme }))}
    </div>
    <p>${t.menu.howTo}</p>
    <p>${t.lesson.invitation} ${lessonButton(page, "menu-lesson")}</p>
    <dl>${keys(page)}</dl>`;
  return frame(page, t.page.menu, body);
}
