// Opens a link.

import { analyse } from "../actions/analysis.js";
import { Refusal } from "../errors.js";
import { readLink } from "../model/link.js";
import { recordOf, studyOf } from "../model/record.js";
import { studyOfGame } from "../model/select.js";
import { newStudy } from "../model/study.js";
import { mainLine } from "../model/tree.js";
import * as shapes from "../storage/shapes.js";
import { textsOf } from "../texts/index.js";

/** @import { Game } from "../types.js" */
/** @import { OpenStudy, Study } from "../model/study.js" */
/** @import { Context } from "./runner.js" */

/** Of one game, with its variations. Every change stores and draws them all. */
const MOST_PLIES = 5000;

/** @type {(context: Context, study: Study) => Study} */
export function withinLimit({ state }, study) {
  if (study.nodes.length - 1 > MOST_PLIES) throw new Refusal(textsOf(state).exchange.tooLong(MOST_PLIES));
  return study;
}

/** @type {(context: Context, game: Game, ply: number) => Promise<OpenStudy>} */
async function lineOf(context, game, ply) {
  const { state, api } = context;
  const isPly = Number.isInteger(ply) && ply >= 0 && ply <= game.moves.length;
  if (!isPly) throw new Refusal(textsOf(state).exchange.badPly);
  // By way of a record, which spells the rules and the moves as the core does.
  await api.view(game);
  const { rules } = await api.rules(game.rules);
  const pgn = await api.pgn(recordOf(studyOfGame({ ...game, rules }), () => ""));
  const study = withinLimit(context, studyOf(await api.record(pgn, rules)));
  return { study: { ...study, tags: [] }, cursor: mainLine(study.nodes)[ply] };
}

/** @type {(context: Context, unchecked: any) => Promise<OpenStudy>} */
async function wholeStudy(context, unchecked) {
  const { name, rules, start, tags, result, nodes, bottom, cursor } = unchecked ?? {};
  const study = newStudy(rules, { name, start, tags, result, nodes, bottom });
  if (!shapes.fits(shapes.study, study) || !Number.isInteger(cursor) || !nodes[cursor])
    throw new Refusal(textsOf(context.state).exchange.brokenLink);
  // The core checks every move.
  await context.api.pgn(recordOf(withinLimit(context, study), () => ""));
  return { study, cursor };
}

/** @type {(context: Context, hash: string) => Promise<void>} */
export async function openLink(context, hash) {
  const [link, t] = [await readLink(hash), textsOf(context.state).exchange];
  try {
    if (link === "laterLink") throw new Refusal(t.laterLink);
    const opening =
      "game" in link ? lineOf(context, link.game, link.ply) : wholeStudy(context, link.unchecked);
    const { study, cursor } = await opening;
    context.act(analyse, study, cursor);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(t.badLink(error.message)) : error;
  }
  // Or a reload would open it again, in front of what has been done with it since.
  history.replaceState(null, "", location.pathname + location.search);
}
