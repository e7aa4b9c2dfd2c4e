// The position editor. Whatever replaces the whole position starts a new draft, and keeps the old one.

import { revise } from "../model/documents.js";
import { emptyBoard, movedTo, newDraft, putOn, takeOff } from "../model/draft.js";
import { variantOf } from "../model/rules.js";
import { withWork } from "../model/state.js";
import { textsOf } from "../texts/index.js";
import { offerUndo } from "./page.js";

/** @import { Rules } from "../types.js" */
/** @import { Draft, Layout, Local } from "../model/draft.js" */
/** @import { Drag, State } from "../model/state.js" */

/** @type {(state: State, rules: Rules, layout: Layout & Local) => State} */
export const editPosition = (state, rules, layout) =>
  withWork(state, { screen: "editor", draft: newDraft(rules, layout) });

/** @type {(state: State, rules: Rules, hand: number) => State} */
function beginAgain(state, rules, hand) {
  const next = editPosition(state, rules, emptyBoard(hand));
  return state.library.documents.has(state.work.draft.id)
    ? offerUndo(next, textsOf(state).editor.kept)
    : next;
}

/** @type {(state: State, rules: Rules) => State} */
export const editStart = (state, rules) => beginAgain(state, rules, variantOf(state.setup, rules).men);

/** @type {(state: State) => State} */
export const clearBoard = (state) => beginAgain(state, state.work.draft.rules, 0);

/** @type {(state: State, changes: Partial<Draft>) => State} */
export const changeDraft = (state, changes) => withWork(state, { draft: revise(state.work.draft, changes) });

/**
 * The men stay where the board has the same points.
 * @type {(state: State, rules: Rules) => State}
 */
export function changeRules(state, rules) {
  const { draft } = state.work;
  const [from, to] = [variantOf(state.setup, draft.rules), variantOf(state.setup, rules)];
  if (from.points.join() !== to.points.join()) return editStart(state, rules);
  return changeDraft(state, { rules, marks: [], ledger: "", ...movedTo(draft, from, to) });
}

/** @type {(state: State, tool: State["tool"]) => State} */
export const pickTool = (state, tool) => ({ ...state, tool });

/** @type {(state: State, point: string) => Layout} */
const emptied = ({ setup, work: { draft } }, point) => takeOff(draft, point, variantOf(setup, draft.rules));

/** @type {(state: State, point: string) => State} */
export function useTool(state, point) {
  const { tool, work } = state;
  const { men, marks = [] } = work.draft;
  if (tool === "empty" && !men[point] && !marks.includes(point)) return state;
  const isRemoval = tool === "empty" || men[point] === tool;
  const { hands, men: after } = isRemoval ? emptied(state, point) : putOn(emptied(state, point), point, tool);
  return changeDraft(state, { hands, men: after, marks: marks.filter((mark) => mark !== point) });
}

/**
 * A man dropped beside the board is taken off it.
 * @type {(state: State, drag: Drag, to: string | undefined) => State}
 */
export function dropMan(state, { from, color }, to) {
  if (!to) return from ? changeDraft(state, emptied(state, from)) : state;
  if (to === from) return state;
  const layout = emptied(state, to);
  if (!from) return changeDraft(state, putOn(layout, to, color));
  const others = Object.entries(layout.men).filter(([point]) => point !== from);
  return changeDraft(state, { hands: layout.hands, men: { ...Object.fromEntries(others), [to]: color } });
}
