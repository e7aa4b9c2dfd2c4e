// One tab at a time runs a document's clocks, engine and review: the one that has shown it or been used last.
// A tab never takes over by itself, so one that is forgotten cannot lose a game on time.
// Web Locks would not do, since browsers give them to no page that comes over plain HTTP.

import { noteConditions } from "./actions/page.js";
import { isRunning } from "./model/select.js";
import { openOn } from "./model/work.js";

/** @import { Store } from "./model/store.js" */

/** @param {Store} store */
export function takeTurnsWithTabs(store) {
  const shownId = () => openOn(store.state.work)?.doc.id;
  const channel = new BroadcastChannel("merels.running");
  channel.onmessage = ({ data: id }) =>
    id === store.state.conditions.running && store.amend(noteConditions, { running: null });

  const claim = () => {
    const id = shownId();
    if (!id || document.hidden || isRunning(store.state)) return;
    channel.postMessage(id);
    store.amend(noteConditions, { running: id });
  };
  for (const name of ["pointerdown", "keydown", "click"]) addEventListener(name, claim, { capture: true });

  const noteVisibility = () => {
    store.amend(noteConditions, { isHidden: document.hidden });
    claim();
  };
  document.addEventListener("visibilitychange", noteVisibility);
  noteVisibility();

  let shown = shownId();
  store.watch(() => {
    const id = shownId();
    if (id !== shown) claim();
    shown = id;
  });
}
