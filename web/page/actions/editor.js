// The position editor. Whatever replaces the whole position starts a new draft, and keeps the old one.

import { revise } from "../model/documents.js";
import { emptyBoard, newDraft, putOn, takeOff } from "../model/draft.js";
import { variantOf } from "../model/rules.js";
import { withWork } from "../model/state.js";

/** @import { Rules } from "../types.js" */
/** @import { Layout } from "../model/draft.js" */
/** @import { Drag, State } from "../model/state.js" */

/** @type {(state: State, rules: Rules, layout: Layout) => State} */
export const editPosition = (state, rules, layout) =>
  withWork(state, { screen: "editor", draft: newDraft(rules, layout) });

/** @type {(state: State, rules: Rules) => State} */
export const editStart = (state, rules) =>
  editPosition(state, rules, emptyBoard(variantOf(state.setup, rules).men));

/** @type {(state: State) => State} */
export const clearBoard = (state) => editPosition(state, state.work.draft.rules, emptyBoard(0));

/** @type {(state: State, changes: Partial<Layout>) => State} */
export const changeDraft = (state, changes) => withWork(state, { draft: revise(state.work.draft, changes) });

/** @type {(state: State, tool: State["tool"]) => State} */
export const pickTool = (state, tool) => ({ ...state, tool });

/** @type {(state: State, point: string) => Layout} */
const emptied = ({ setup, work: { draft } }, point) => takeOff(draft, point, variantOf(setup, draft.rules));

/** @type {(state: State, point: string) => State} */
export function useTool(state, point) {
  const { tool, work } = state;
  if (tool === "empty" && !work.draft.men[point]) return state;
  const isRemoval = tool === "empty" || work.draft.men[point] === tool;
  return changeDraft(state, isRemoval ? emptied(state, point) : putOn(emptied(state, point), point, tool));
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
