// The dialogs of one field or one question: a move's comment, a document's name, and "are you sure?".

import { writeComment } from "../../actions/analysis.js";
import { fillIn } from "../../actions/dialogs.js";
import { rename } from "../../actions/library.js";
import { closeDialog } from "../../actions/page.js";
import { html, live } from "../../vendor/lit-html.js";
import { valueOf } from "../controls.js";
import { frame } from "./frame.js";

/** @import { Dialog } from "../../model/state.js" */
/** @import { Page } from "../controls.js" */

/** @type {(page: Page, dialog: Extract<Dialog, {name: "notes"}>) => unknown} */
export function notesDialog(page, { comment }) {
  const { act, t } = page;
  const write = (/** @type {Event} */ event) => act(fillIn, { comment: valueOf(event) });
  const body = html`<div class="fields">
    <label class="wide"
      >${t.analysis.comment}<textarea
        id="comment"
        rows="4"
        .value=${live(comment)}
        @input=${write}
      ></textarea>
    </label>
  </div>`;
  return frame(page, t.analysis.notes, body, { label: t.page.save, run: () => act(writeComment, comment) });
}

/** @type {(page: Page, dialog: Extract<Dialog, {name: "rename"}>) => unknown} */
export function renameDialog(page, { id, title }) {
  const { act, t } = page;
  const write = (/** @type {Event} */ event) => act(fillIn, { title: valueOf(event) });
  const body = html`<div class="fields">
    <label class="wide"
      >${t.library.name}<input id="name" maxlength="100" .value=${live(title)} @input=${write}
    /></label>
  </div>`;
  const run = () => act((state) => rename(closeDialog(state), id, title));
  return frame(page, t.library.rename, body, { label: t.page.save, run });
}

/** @type {(page: Page, dialog: Extract<Dialog, {name: "question"}>) => unknown} */
export function questionDialog(page, { title, text, label, action }) {
  const run = () => page.act((state) => action(closeDialog(state)));
  return frame(page, title, html`<p>${text}</p>`, { label, run });
}
