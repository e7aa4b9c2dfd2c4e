// Keeps a tab and the database in step: it stores the tab's changes, and takes up those of other tabs.

import { noteConditions } from "../actions/page.js";
import { learnStored, noteSaved } from "../actions/stored.js";
import { deskOf } from "../model/desk.js";
import { isEdit } from "../model/library.js";
import { commit, readDocuments, reclaim } from "./database.js";

/** @import { Change } from "../model/library.js" */
/** @import { Store } from "../model/store.js" */
/** @import { Settings } from "./database.js" */

/** Milliseconds for which a running clock, a review's progress or something refused waits to be stored. */
const REST = 1000;
/** A refusal is tried again so seldom that trying takes this share of the time at most. */
const TRYING_SHARE = 1 / 20;

export class Saver {
  #store;
  #onSaved;
  #channel = new BroadcastChannel("merels.documents");
  /** One thing is read or written at a time, so that no answer overtakes another. */
  #turns = Promise.resolve();
  #timer = 0;
  #isDue = false;
  /** The settings as they were last stored, as JSON. */
  #stored;

  /**
   * @param {Store} store
   * @param {Settings} stored
   * @param {() => void} onSaved Called whenever nothing is left to store.
   */
  constructor(store, stored, onSaved) {
    this.#store = store;
    this.#onSaved = onSaved;
    this.#stored = { preferences: JSON.stringify(stored.preferences), desk: JSON.stringify(stored.desk) };
    this.#channel.onmessage = ({ data: ids }) => this.catchUp(ids);
    let [library, work, preferences] = /** @type {unknown[]} */ ([]);
    store.watch(() => {
      const { state } = store;
      if (state.library === library && state.work === work && state.preferences === preferences) return;
      ({ library, work, preferences } = state);
      const changes = [...state.library.unsaved.values()];
      const isUrgent = changes.some(isEdit) || Object.keys(this.unsavedSettings()).length > 0;
      if (isUrgent && !state.conditions.isFull) this.save();
      else if (isUrgent || changes.length > 0) this.#saveIn(REST);
    });
  }

  /** @returns {Settings} */
  unsavedSettings() {
    const { work, library, preferences } = this.#store.state;
    const desk = deskOf(work, library.documents);
    return {
      ...(JSON.stringify(preferences) !== this.#stored.preferences && { preferences }),
      ...(JSON.stringify(desk) !== this.#stored.desk && { desk }),
    };
  }

  save() {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#turns = this.#turns.then(() => this.#saveAll());
  }

  /** @param {string[]} [ids] Of the documents that may have changed; all, if none are given. */
  catchUp(ids) {
    // What cannot be read now is found out before anything is written over it.
    const read = () => readDocuments(ids).catch(() => []);
    this.#turns = this.#turns.then(read).then((found) => {
      const isDeskOwn = "desk" in this.unsavedSettings();
      for (const [id, doc] of found) {
        const isKnown = !ids && doc?.revision === this.#store.state.library.documents.get(id)?.revision;
        if (!isKnown) this.#store.amend(learnStored, id, doc);
      }
      // A new tab begins where the user last worked, and not where a tab has merely followed.
      if (!isDeskOwn) this.#noteStored({ desk: this.unsavedSettings().desk });
    });
  }

  /** @param {number} milliseconds */
  #saveIn(milliseconds) {
    this.#timer ||= window.setTimeout(() => this.save(), milliseconds);
  }

  async #saveAll() {
    clearTimeout(this.#timer);
    [this.#timer, this.#isDue] = [0, false];
    const [{ library, conditions }, began] = [this.#store.state, performance.now()];
    const changes = [...library.unsaved];
    const isSaved =
      (!conditions.isFull && (await this.#tries(changes, this.unsavedSettings()))) ||
      (await this.#triesEach(changes));
    this.#store.amend(noteConditions, { isFull: !isSaved });
    if (isSaved) this.#onSaved();
    else this.#saveIn(Math.max(REST, (performance.now() - began) / TRYING_SHARE));
  }

  /**
   * Where room is short, removals come first, and what is too large keeps out nothing else.
   * @param {[string, Change][]} changes
   */
  async #triesEach(changes) {
    const size = (/** @type {[string, Change]} */ [, { doc, games }]) => (games ? 2 : doc ? 1 : 0);
    const sorted = changes.toSorted((a, b) => size(a) - size(b));
    await reclaim().catch(() => {});
    const results = [await this.#tries([], this.unsavedSettings())];
    for (const change of sorted) results.push(await this.#tries([change], {}));
    return results.every(Boolean);
  }

  /** @type {(changes: [string, Change][], settings: Settings) => Promise<boolean>} */
  async #tries(changes, settings) {
    if (changes.length + Object.keys(settings).length === 0) return true;
    const foreign = await commit(changes, settings).catch(() => undefined);
    if (!foreign) return false;
    const taken = changes.filter(([id]) => !foreign.has(id));
    this.#noteStored(settings);
    this.#store.amend(noteSaved, taken);
    for (const [id, doc] of foreign) this.#store.amend(learnStored, id, doc);
    if (taken.length > 0) this.#channel.postMessage(taken.map(([id]) => id));
    return true;
  }

  /** @param {Settings} settings */
  #noteStored({ preferences, desk }) {
    if (preferences) this.#stored.preferences = JSON.stringify(preferences);
    if (desk) this.#stored.desk = JSON.stringify(desk);
  }
}
