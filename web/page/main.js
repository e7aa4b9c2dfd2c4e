// Starts the page. One store holds its state; storage, effects and the document follow the store.

import { Api } from "./api.js";
import { runEffects } from "./effects/runner.js";
import { standingEffects } from "./effects/standing.js";
import { messageOf } from "./errors.js";
import { bindShortcuts } from "./shortcuts.js";
import { openSession, readStored } from "./storage/session.js";
import { takeTurnsWithTabs } from "./tabs.js";
import { textsOf } from "./texts/index.js";
import { html, render } from "./vendor/lit-html.js";
import { button } from "./views/controls.js";
import { keepDrawn } from "./views/draw.js";
import { guardAgainstSecondTaps } from "./views/taps.js";

/** @import { Preferences } from "./model/state.js" */
/** @import { Setup } from "./types.js" */

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

/**
 * @param {Preferences} preferences
 * @returns {Promise<Setup>} Once the core has answered, after as many tries as the user asks for.
 */
async function connect(preferences) {
  const t = textsOf({ preferences }).page;
  const show = (/** @type {unknown} */ body) =>
    render(
      html`<main class="sheet card padded">
        <h1>Merels</h1>
        ${body}
      </main>`,
      root,
    );
  for (;;) {
    show(html`<p role="status">${t.loading}</p>`);
    try {
      return await new Api(new AbortController().signal, () => {}).setup();
    } catch (error) {
      await new Promise((resolve) => {
        const retry = button({ id: "retry", label: t.retry, run: () => resolve(null) }, "primary");
        show(
          html`<p id="failure" role="alert">${t.failed(messageOf(error))}</p>
            ${retry}`,
        );
      });
    }
  }
}

guardAgainstSecondTaps();
const stored = await readStored();
root.replaceChildren();
const store = openSession(await connect(stored.preferences), stored);
takeTurnsWithTabs(store);
runEffects(store, standingEffects);
keepDrawn(store, root);
bindShortcuts(store);
