// The dialogs for bringing games in, and for passing them on.

import { fillIn } from "../../actions/dialogs.js";
import { request, type } from "../../actions/page.js";
import { copy, download, importText } from "../../effects/exchange.js";
import { linkToGame } from "../../model/link.js";
import { answerTo, shareKey, shownGame, shownView } from "../../model/select.js";
import { html, live } from "../../vendor/lit-html.js";
import { button, gameSelect, iconButton, valueOf } from "../controls.js";
import { frame } from "./frame.js";

/** @import { Dialog } from "../../model/state.js" */
/** @import { Page } from "../controls.js" */

/** @type {(page: Page, dialog: Extract<Dialog, {name: "import"}>) => unknown} */
export function importDialog(page, { rules, file }) {
  const { state, act, t } = page;
  const write = (/** @type {Event} */ event) => {
    act(fillIn, { file: null });
    act(type, { import: valueOf(event) });
  };
  const pick = (/** @type {Event} */ { target }) => {
    const picked = /** @type {HTMLInputElement} */ (target).files?.[0] ?? null;
    act(fillIn, { file: picked });
    if (picked) act(request, importText, picked, rules);
  };
  const body = html`<div class="fields">
    <label class="wide"
      >${t.exchange.text}<textarea
        id="import-text"
        rows="7"
        spellcheck="false"
        autocapitalize="off"
        placeholder="1. d6 f4 2. b4 g4"
        .value=${live(state.typed.import)}
        @input=${write}
      ></textarea>
    </label>
    ${gameSelect(page, { label: t.exchange.readAs, rules }, (chosen) => act(fillIn, { rules: chosen }))}
    <label class="wide">${t.exchange.file}<input type="file" id="import-file" @change=${pick} /></label>
  </div>`;
  const run = () => act(request, importText, file ?? state.typed.import, rules);
  return frame(page, t.exchange.importTitle, body, { label: t.exchange.open, run });
}

/** @type {(page: Page, id: string, label: string, hash: string | undefined) => unknown} */
function linkField({ act, t }, id, label, hash) {
  const href = hash ? new URL(hash, location.href).href : "";
  return html`<div class="entry">
    <label for=${id}>${label}</label><input id=${id} readonly .value=${href} />
    ${iconButton({ id: `${id}-copy`, icon: "copy", label: `${t.page.copy}: ${label}`, isEnabled: Boolean(hash), run: () => act(request, copy, href) })}
  </div>`;
}

/** @param {Page} page */
export function shareDialog(page) {
  const { state, act, t } = page;
  const view = shownView(state);
  const { pgn = "", link } = answerTo(state, "shared", shareKey(state)) ?? {};
  const position = view && linkToGame(state.setup, { ...shownGame(state), start: view.fen, moves: [] });
  const isEnabled = Boolean(pgn);
  const body = html`${linkField(page, "position-link", t.exchange.positionLink, position)}
    ${link === "" ? html`<p>${t.exchange.noLink}</p>` : linkField(page, "game-link", t.exchange.gameLink, link)}
    <div class="fields">
      <label class="wide"
        >${t.exchange.pgn}<textarea id="export-text" rows="8" readonly .value=${pgn}></textarea>
      </label>
      ${button({ id: "export-download", label: t.page.download, isEnabled, run: () => download("merels.pgn", pgn) }, "secondary")}
      ${button({ id: "export-copy", label: t.page.copy, isEnabled, run: () => act(request, copy, pgn) }, "secondary")}
    </div>`;
  return frame(page, t.page.share, body);
}
