// One file with all that the page has stored, for any browser to take in.

import { deskOf } from "../model/desk.js";
import { readCollection } from "./database.js";
import * as shapes from "./shapes.js";

/** @import { Collection } from "../types.js" */
/** @import { Desk } from "../model/desk.js" */
/** @import { Doc } from "../model/documents.js" */
/** @import { Preferences, State } from "../model/state.js" */

/**
 * @typedef {object} Contents
 * @property {Doc[]} documents
 * @property {Record<string, Collection | undefined>} collections By the ids of their cards.
 * @property {Desk} [desk]
 * @property {Partial<Preferences>} [preferences]
 */

const FORMAT = "merels-backup";
const VERSION = 1;

/** @type {(state: State, id: string) => Promise<Collection | undefined>} */
export const gamesOf = async ({ library }, id) => library.unsaved.get(id)?.games ?? readCollection(id);

/**
 * It has what the browser has refused to store, too.
 * @param {State} state
 */
export async function backupOf(state) {
  const { work, library, preferences } = state;
  const documents = [...library.documents.values()];
  const cards = documents.filter(({ kind }) => kind === "collection");
  const games = await Promise.all(cards.map(async ({ id }) => [id, await gamesOf(state, id)]));
  /** @type {Contents} */
  const contents = {
    preferences,
    desk: deskOf(work, library.documents),
    documents,
    collections: Object.fromEntries(games),
  };
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...contents })}\n`;
}

/** @param {Blob} file */
export const isBackup = async (file) =>
  new RegExp(`^\\s*\\{\\s*"format":\\s*"${FORMAT}"`).test(await file.slice(0, 100).text());

/**
 * @param {Blob} file
 * @returns {Promise<Contents | "noBackup" | "laterBackup" | "damagedBackup">}
 */
export async function readBackup(file) {
  const backup = await new Response(file).json().catch(() => undefined);
  if (backup?.format !== FORMAT) return (await isBackup(file)) ? "damagedBackup" : "noBackup";
  if (backup.version > VERSION) return "laterBackup";
  return shapes.fits(shapes.contents, backup) ? backup : "damagedBackup";
}
