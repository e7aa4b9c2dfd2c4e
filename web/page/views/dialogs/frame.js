// What all dialogs have: a title, their own messages, and a row of buttons.

import { closeDialog } from "../../actions/page.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { button, onSubmit } from "../controls.js";
import { dialogMessages } from "../messages.js";

/** @import { Page } from "../controls.js" */

/**
 * @param {Page} page
 * @param {string} title
 * @param {unknown} body
 * @param {{label: string, run: () => void}} [confirm]
 */
export function frame(page, title, body, confirm) {
  const { act, t } = page;
  const close = {
    id: "close-dialog",
    label: confirm ? t.page.cancel : t.page.close,
    run: () => act(closeDialog),
  };
  return html`<form @submit=${onSubmit(() => confirm?.run())}>
    <h2 id="dialog-title">${title}</h2>
    ${body} ${dialogMessages(page)}
    <div class="footer">
      ${button(close, "secondary")}
      ${confirm ? html`<button id="confirm" class="primary">${confirm.label}</button>` : nothing}
    </div>
  </form>`;
}
