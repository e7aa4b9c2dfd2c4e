// Games and positions in and out: the import and export dialogs, and pasting onto the page.

import * as api from "./api.js";
import { byId, html, messageOf, onClick, toast, typed } from "./dom.js";
import { Study } from "./study.js";

/** @import { App } from "./app.js" */

/**
 * @param {App} app
 * @param {string} text
 */
async function open(app, text) {
  const { record, others, warnings } = await api.importText(text, app.screen.study.rules);
  const study = new Study({ record, cursor: record.steps.map(({ move }) => move) });
  const notices = warnings.map((warning) => `Warning, ${warning}.`);
  if (others) notices.unshift(`Opened the first of ${others + 1} records. Use merels analyse for them all.`);
  if (notices.length) toast(notices.join(" "));
  // Not awaited: the search that this starts goes on long after the text has been accepted.
  app.analyse(study, { review: true });
}

/**
 * @param {string} text
 * @param {string} what
 */
async function copy(text, what) {
  await navigator.clipboard.writeText(text);
  toast(`${what} copied.`);
}

/** @param {string} pgn */
function download(pgn) {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  html("a", { href, download: "merels.pgn" }).click();
  URL.revokeObjectURL(href);
}

/**
 * Unlike `File.text`, a `FileReader` heeds a byte order mark.
 * @param {File} file
 * @param {HTMLTextAreaElement} field
 */
function readInto(file, field) {
  const reader = new FileReader();
  reader.addEventListener("load", () => (field.value = String(reader.result)));
  reader.addEventListener("error", () => toast(`Cannot read ${file.name}.`));
  reader.readAsText(file);
}

/** @param {App} app */
function bindImport(app) {
  const dialog = typed("import-dialog", HTMLDialogElement);
  const field = typed("import-text", HTMLTextAreaElement);
  const picker = typed("import-file", HTMLInputElement);
  const show = () => {
    byId("import-problem").textContent = "";
    byId("import-rules").textContent = app.variant(app.screen.study.rules).title;
    if (!dialog.open) dialog.showModal();
  };
  const submit = async () => {
    try {
      await open(app, field.value);
      field.value = picker.value = "";
      dialog.close();
    } catch (error) {
      show();
      byId("import-problem").textContent = messageOf(error);
    }
  };
  onClick("import", show);
  onClick("import-confirm", submit);
  picker.addEventListener("change", () => picker.files?.[0] && readInto(picker.files[0], field));
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (!text || (target instanceof Element && target.closest("input, textarea, dialog"))) return;
    field.value = text;
    submit();
  });
}

/** @param {App} app */
function bindExport(app) {
  const field = typed("export-text", HTMLTextAreaElement);
  onClick("export", async () => {
    field.value = await api.exportPgn(app.screen.study.annotated());
    typed("export-dialog", HTMLDialogElement).showModal();
  });
  onClick("export-copy", () => copy(field.value, "Game"));
  onClick("export-download", () => download(field.value));
}

/** @param {App} app */
export function bindExchange(app) {
  const fen = typed("fen", HTMLInputElement);
  bindImport(app);
  bindExport(app);
  onClick("fen-copy", () => copy(fen.value, "Position"));
  byId("fen-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const { rules } = app.screen.study;
    if (app.mode === "editor") await app.edit(rules, await api.view({ rules, start: fen.value, moves: [] }));
    else await open(app, fen.value);
  });
}
