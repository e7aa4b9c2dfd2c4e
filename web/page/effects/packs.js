// The packs of perfect play, which only the static page has.

import { noteConditions } from "../actions/page.js";
import { packs } from "../transport.js";
import { pause } from "./runner.js";

/** @import { State } from "../model/state.js" */
/** @import { Context, Effects } from "./runner.js" */

/** Milliseconds between two looks at what other tabs and the browser have done to the packs. */
const LOOK_AGAIN = 60_000;
/** The steps in which a download's progress is drawn. */
const STEPS = 200;

/** @type {(context: Context) => Promise<void>} */
const refresh = async ({ amend }) => amend(noteConditions, { packs: await packs?.list() });

/** @type {(context: Context, name: string) => Promise<void>} */
async function download(context, name) {
  const { amend, signal } = context;
  navigator.storage?.persist?.();
  /** @param {number} bytes */
  function note(bytes) {
    const cards = context.state.conditions.packs?.map((card) => {
      // Only the stored parts make a pack whole.
      const stored = Math.min(Math.floor((STEPS * bytes) / card.size), STEPS - 1) * (card.size / STEPS);
      return card.name === name ? { ...card, stored } : card;
    });
    amend(noteConditions, { packs: cards });
  }
  try {
    await packs?.download(name, signal, note);
  } finally {
    await refresh(context);
  }
  amend(noteConditions, { downloading: null });
}

/** @type {(context: Context, file: File) => Promise<void>} */
export async function openPack(context, file) {
  await packs?.adopt(file, context.signal);
  await refresh(context);
}

/** @type {(context: Context, name: string) => Promise<void>} */
export async function removePack(context, name) {
  await packs?.remove(name);
  await refresh(context);
}

/** @type {(state: State) => Effects} */
export function packEffects({ conditions: { downloading } }) {
  if (!packs) return {};
  if (downloading !== null)
    return { packs: { key: `get ${downloading}`, run: (context) => download(context, downloading) } };
  /** @param {Context} context */
  async function watch(context) {
    while (!context.signal.aborted) {
      await refresh(context);
      await pause(LOOK_AGAIN, ["focus", "online"]);
    }
  }
  return { packs: { key: "watch", run: watch } };
}
