// The whole page: the header, the screen, and the dialog if one is open.

import { askForImport } from "../actions/dialogs.js";
import { closeDialog, showDialog, showScreen } from "../actions/page.js";
import { mayRedo, mayUndo, redo, undo } from "../actions/undo.js";
import { openCollection } from "../model/select.js";
import { SCREENS } from "../model/work.js";
import { html, nothing } from "../vendor/lit-html.js";
import { iconButton } from "./controls.js";
import { importDialog, shareDialog } from "./dialogs/exchange.js";
import { menuDialog } from "./dialogs/menu.js";
import { packsDialog } from "./dialogs/packs.js";
import { notesDialog, questionDialog, renameDialog } from "./dialogs/small.js";
import { setupDialog } from "./dialogs/setup.js";
import { repertoireCard } from "./explorer.js";
import { facts, moveField, positionField } from "./facts.js";
import { messages, standing } from "./messages.js";
import { reviewCard } from "./review.js";
import { analysisPanel } from "./screens/analysis.js";
import { collectionGames, collectionPanel } from "./screens/collection.js";
import { editorPanel } from "./screens/editor.js";
import { lessonPanel } from "./screens/lesson.js";
import { playPanel } from "./screens/play.js";
import { puzzlePanel } from "./screens/puzzles.js";
import { playerReport } from "./screens/report.js";
import { savedScreen } from "./screens/saved.js";
import { table } from "./table.js";

/** @import { Screen } from "../model/work.js" */
/** @import { Page } from "./controls.js" */

/** @param {Page} page */
function header({ state, act, t }) {
  const { work } = state;
  const tab = (/** @type {Screen} */ screen) =>
    html`<button
      type="button"
      id="${screen}-tab"
      aria-current=${screen === work.screen ? "page" : nothing}
      @click=${() => act(showScreen, screen)}
    >
      ${t.screens[screen]}
    </button>`;
  const hasBoard = work.screen !== "library" || Boolean(openCollection(state));
  return html`<header>
    <h1><img src="icon.svg" alt="" /><span>Merels</span></h1>
    <nav aria-label=${t.page.screens}>${SCREENS.map(tab)}</nav>
    ${iconButton({ id: "undo", label: t.page.undo, isEnabled: mayUndo(state), repeats: true, run: () => act(undo) })}
    ${iconButton({ id: "redo", label: t.page.redo, isEnabled: mayRedo(state), repeats: true, run: () => act(redo) })}
    ${iconButton({ id: "import", label: t.page.import, run: () => act(askForImport) })}
    ${iconButton({ id: "share", label: t.page.share, isEnabled: hasBoard, run: () => act(showDialog, { name: "share" }) })}
    ${iconButton({ id: "menu", label: t.page.menu, run: () => act(showDialog, { name: "menu" }) })}
  </header>`;
}

/**
 * @param {Page} page
 * @param {unknown} panel
 * @param {unknown} side
 */
const withBoard = (page, panel, side) =>
  html`<main data-screen=${page.state.work.screen}>
    ${table(page)}
    <section id="panel" class="card" aria-label=${page.t.screens[page.state.work.screen]}>
      ${messages(page)}${panel}
    </section>
    <section id="side" aria-label=${page.t.board.about}>${side}${standing(page)}</section>
  </main>`;

/** @param {Page} page */
const loading = ({ t }) =>
  html`<main class="sheet card padded"><p role="status">${t.page.loading}</p></main>`;

/** @param {Page} page */
function mainPart(page) {
  switch (page.state.work.screen) {
    case "play":
      return withBoard(page, playPanel(page), [nothing, facts(page), positionField(page), moveField(page)]);
    case "analysis":
      return withBoard(page, analysisPanel(page), [
        reviewCard(page),
        facts(page),
        positionField(page),
        moveField(page),
        repertoireCard(page),
      ]);
    case "puzzles":
      return withBoard(
        page,
        page.state.work.puzzles.source === "lesson" ? lessonPanel(page) : puzzlePanel(page),
        [nothing, facts(page), positionField(page), moveField(page)],
      );
    case "editor":
      return withBoard(page, editorPanel(page), [nothing, facts(page), positionField(page)]);
    case "library": {
      const collection = openCollection(page.state);
      const isLoading = page.state.work.collection && !page.state.failures.collection;
      if (!collection) return isLoading ? loading(page) : savedScreen(page);
      return withBoard(page, collectionPanel(page, collection), [
        playerReport(page, collection),
        collectionGames(page, collection),
      ]);
    }
  }
}

/** @param {Page} page */
function dialog(page) {
  const open = page.state.dialog;
  switch (open?.name) {
    case "setup":
      return setupDialog(page, open);
    case "import":
      return importDialog(page, open);
    case "notes":
      return notesDialog(page, open);
    case "rename":
      return renameDialog(page, open);
    case "question":
      return questionDialog(page, open);
    case "share":
      return shareDialog(page);
    case "menu":
      return menuDialog(page);
    case "packs":
      return packsDialog(page);
    case undefined:
      return nothing;
  }
}

/** @param {Page} page */
export function wholePage(page) {
  // The event comes late, perhaps when the next dialog is open already.
  const onClose = (/** @type {Event} */ { target }) =>
    /** @type {HTMLDialogElement} */ (target).open || page.act(closeDialog);
  // The file chooser's cancel bubbles up to here.
  const onCancel = (/** @type {Event} */ { target, currentTarget }) =>
    target === currentTarget && page.act(closeDialog);
  return html`${header(page)} ${mainPart(page)}
    <dialog aria-labelledby="dialog-title" @cancel=${onCancel} @close=${onClose}>${dialog(page)}</dialog>`;
}
