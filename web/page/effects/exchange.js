// Games and positions in and out: texts, files, links and the clipboard.

import { analyse } from "../actions/analysis.js";
import { askForImport, importRules } from "../actions/dialogs.js";
import { editPosition } from "../actions/editor.js";
import { showCollection } from "../actions/library.js";
import { complain, inform, learn, type } from "../actions/page.js";
import { startPuzzles } from "../actions/puzzles.js";
import { Refusal, messageOf } from "../errors.js";
import { newStamp } from "../model/documents.js";
import { readLink } from "../model/link.js";
import { plyOf } from "../model/notation.js";
import { MOST_PUZZLES, puzzlesIn } from "../model/puzzles.js";
import { recordOf, studyOf } from "../model/record.js";
import { shownGame, studyOfGame, viewOf } from "../model/select.js";
import { gameAt } from "../model/study.js";
import { ROOT, endOf, pathTo } from "../model/tree.js";
import { storeCollection } from "../storage/collections.js";
import { textsOf } from "../texts/index.js";
import { lessonText, tagsWithPlayers } from "../texts/phrases.js";

/** @import { Collection, ListedGame, Rules } from "../types.js" */
/** @import { Study } from "../model/study.js" */
/** @import { Context } from "./runner.js" */

/** The core's limit for a collection, less the room that JSON needs for quotes and line breaks. */
export const MOST_MEGABYTES = 25;
/** Of one game, with its variations. Every change stores and draws them all. */
const MOST_PLIES = 5000;

/**
 * Unlike `File.text`, a `FileReader` heeds a byte order mark.
 * @type {(file: File) => Promise<string>}
 */
const readFile = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(new Refusal(`${file.name}: ${messageOf(reader.error)}`)));
    reader.readAsText(file);
  });

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @type {(context: Context, pgn: string, rules: Rules) => Promise<Study>} */
async function readStudy({ state, api }, pgn, rules) {
  const study = studyOf(await api.record(pgn, rules));
  if (study.nodes.length - 1 > MOST_PLIES) throw new Refusal(textsOf(state).exchange.tooLong(MOST_PLIES));
  return study;
}

/** @type {(context: Context, collection: Collection, game: ListedGame) => Promise<Study>} */
const studyIn = (context, { setups }, game) => readStudy(context, game.pgn, setups[game.setup].rules);

/** @type {(context: Context, study: Study) => Promise<void>} */
async function openStudy({ state, api, act }, study) {
  const hasMoves = study.nodes.length > 1;
  if (state.work.screen === "editor" && !hasMoves) {
    return act(editPosition, study.rules, await api.view(gameAt(study, ROOT)));
  }
  const isReviewOwed = hasMoves && !study.nodes.some(({ review }) => review);
  act(analyse, { ...study, isReviewOwed });
}

/** @type {(context: Context, collection: Collection, name: string) => Promise<void>} */
async function openCollection({ state, act, amend }, collection, name) {
  const stamp = newStamp();
  amend(learn("collection", stamp.id, collection));
  act(showCollection, { ...stamp, kind: "collection", name, count: collection.games.length });
  const unanswered = collection.games.find(({ answer }) => !answer);
  if (unanswered && collection.games.some(({ answer }) => answer)) {
    amend(inform, textsOf(state).exchange.notAllPuzzles(unanswered.line));
  }
  // Not awaited: the list is on show meanwhile.
  storeCollection(stamp.id, collection).catch(() =>
    amend(complain, textsOf(state).library.collectionNotStored),
  );
}

/**
 * Opens one game for analysis, several as a collection, and exam lines as puzzles.
 * @type {(context: Context, source: string | File, rules: Rules) => Promise<void>}
 */
async function open(context, source, rules) {
  const t = textsOf(context.state);
  const [name, size] = typeof source === "string" ? ["", source.length] : [source.name, source.size];
  if (size > MOST_MEGABYTES * 2 ** 20) throw new Refusal(t.exchange.tooLarge(MOST_MEGABYTES));
  const collection = await context.api.collection(
    typeof source === "string" ? source : await readFile(source),
    rules,
  );
  const { games, errors, warnings, skipped } = collection;
  if (games.length === 0 || (games.length === 1 && skipped > 0)) {
    throw new Refusal(errors.length ? t.exchange.refused(errors.join("\n")) : t.exchange.nothingFound);
  }
  const puzzles = puzzlesIn(collection);
  if (puzzles.length === games.length) context.act(startPuzzles, "file", puzzles[0].game.rules, puzzles);
  else if (games.length > 1) return openCollection(context, collection, name);
  else await openStudy(context, await studyIn(context, collection, games[0]));
  const remarks = [...errors, ...warnings].map(t.exchange.warning);
  if (puzzles.length > MOST_PUZZLES) remarks.unshift(t.exchange.firstPuzzles(MOST_PUZZLES));
  context.amend(inform, remarks.join("\n"));
}

/** @type {(context: Context, source: string | File, rules: Rules) => Promise<void>} */
export async function importText(context, source, rules) {
  await open(context, source, rules);
  if (typeof source === "string") context.amend(type, { import: "" });
}

/**
 * A text that is refused waits in the import dialog, to be put right.
 * @type {(context: Context, text: string) => Promise<void>}
 */
export async function paste(context, text) {
  try {
    await open(context, text, importRules(context.state));
  } catch (error) {
    if (error instanceof Refusal) {
      context.amend(type, { import: text });
      context.amend(askForImport);
    }
    throw error;
  }
}

/**
 * The field shows a position of the game on the board, so what is typed there has that game's rules.
 * @type {(context: Context, text: string) => Promise<void>}
 */
export async function enterPosition(context, text) {
  await open(context, text, shownGame(context.state).rules);
  context.amend(type, { position: null });
}

/**
 * Looking through a collection leaves nothing in the saved list.
 * @type {(context: Context, collection: Collection, game: ListedGame) => Promise<void>}
 */
export async function openListed(context, collection, game) {
  context.act(analyse, { ...(await studyIn(context, collection, game)), changed: 0 });
}

/** @type {(context: Context, hash: string) => Promise<void>} */
export async function openLink(context, hash) {
  const { state, api, act } = context;
  const { game, ply } = readLink(hash);
  const t = textsOf(state).exchange;
  try {
    if (!(Number.isInteger(ply) && ply >= 0 && ply <= game.moves.length)) throw new Refusal(t.badPly);
    // By way of a record, which spells the rules and the moves as the core does.
    await api.view(game);
    const { rules } = await api.rules(game.rules);
    const pgn = await api.pgn(recordOf(studyOfGame({ ...game, rules }), () => ""));
    const study = await readStudy(context, pgn, rules);
    act(analyse, { ...study, tags: [] }, [ROOT, ...pathTo(study.nodes, endOf(study.nodes))][ply]);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(t.badLink(error.message)) : error;
  }
  // Or a reload would open it again, in front of what has been done with it since.
  history.replaceState(null, "", location.pathname + location.search);
}

/** @type {(context: Context, study: Study) => Promise<string>} */
export async function pgnOf({ state, api }, study) {
  const t = textsOf(state);
  const start = gameAt(study, ROOT);
  const first = plyOf(viewOf(state, start) ?? (await api.view(start)));
  const explain = (/** @type {number} */ node) =>
    study.nodes[node].review?.lesson
      ? lessonText(t, study.nodes[node], first + pathTo(study.nodes, node).length - 1)
      : "";
  return api.pgn({ ...recordOf(study, explain), tags: tagsWithPlayers(state, study) });
}

/** @type {(context: Context) => Promise<void>} */
export async function downloadAll(context) {
  const games = [];
  for (const doc of context.state.saved.kept) if (doc.kind === "study") games.push(await pgnOf(context, doc));
  download("merels.pgn", games.join("\n"));
}

/** @type {(context: Context, text: string) => Promise<void>} */
export async function copy({ state, amend }, text) {
  const t = textsOf(state).exchange;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    throw new Refusal(t.cannotCopy);
  }
  amend(inform, t.copied);
}
