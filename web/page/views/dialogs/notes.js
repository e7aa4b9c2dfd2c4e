// The dialog for a study's name and a move's comment.

import { writeNotes } from "../../actions/analysis.js";
import { fillIn } from "../../actions/dialogs.js";
import { html, live } from "../../vendor/lit-html.js";
import { valueOf } from "../controls.js";
import { frame } from "./frame.js";

/** @import { Dialog } from "../../model/state.js" */
/** @import { Page } from "../controls.js" */

/** @type {(page: Page, dialog: Extract<Dialog, {name: "notes"}>) => unknown} */
export function notesDialog(page, { title, comment }) {
  const { act, t } = page;
  /** @type {(field: string) => (event: Event) => void} */
  const write = (field) => (event) => act(fillIn, { [field]: valueOf(event) });
  const body = html`<div class="fields">
    <label class="wide"
      >${t.analysis.comment}<textarea
        id="comment"
        rows="4"
        .value=${live(comment)}
        @input=${write("comment")}
      ></textarea>
    </label>
    <label class="wide"
      >${t.analysis.studyName}<input
        id="study-name"
        maxlength="100"
        .value=${live(title)}
        @input=${write("title")}
    /></label>
  </div>`;
  return frame(page, t.analysis.notes, body, {
    label: t.page.save,
    run: () => act(writeNotes, title, comment),
  });
}
