// The panel of the analysis board.

import { deleteMove, promoteVariation } from "../../actions/analysis.js";
import { askForGame, askForNotes } from "../../actions/dialogs.js";
import { editPosition } from "../../actions/editor.js";
import { shownView } from "../../model/select.js";
import { ROOT, mainLine } from "../../model/tree.js";
import { toolbar } from "../controls.js";
import { enginePanel } from "../engine.js";
import { moveList, stepButtons } from "../moves.js";
import { status } from "../status.js";

/** @import { Page } from "../controls.js" */

/** @param {Page} page */
function commands({ state, act, t: { analysis: t } }) {
  const [{ study, cursor }, view] = [state.work.analysis, shownView(state)];
  const isVariation = !mainLine(study.nodes).includes(cursor);
  const edit = () => view && act(editPosition, study.rules, view);
  const playOn = () => view && act(askForGame, "play", study.rules, view.fen);
  return toolbar([
    {
      id: "new-analysis",
      icon: "plus",
      label: t.new,
      run: () => act(askForGame, "analysis", study.rules, null),
    },
    { id: "edit-position", icon: "edit", label: t.edit, isEnabled: Boolean(view), run: edit },
    { id: "play-on", icon: "play", label: t.playOn, isEnabled: Boolean(view && !view.ending), run: playOn },
    { id: "notes", icon: "note", label: t.notes, run: () => act(askForNotes) },
    { id: "promote", icon: "up", label: t.promote, isEnabled: isVariation, run: () => act(promoteVariation) },
    { id: "delete", icon: "delete", label: t.delete, isEnabled: cursor !== ROOT, run: () => act(deleteMove) },
  ]);
}

/** @param {Page} page */
export function analysisPanel(page) {
  const { analysis } = page.state.work;
  return [
    status(page),
    stepButtons(page, analysis),
    enginePanel(page),
    moveList(page, analysis),
    commands(page),
  ];
}
