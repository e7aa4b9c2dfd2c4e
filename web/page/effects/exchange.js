// Games and positions in and out: texts, files, backups and the clipboard.

import { analyse } from "../actions/analysis.js";
import { askForImport, importRules } from "../actions/dialogs.js";
import { editPosition } from "../actions/editor.js";
import { addCollection, takeIn } from "../actions/library.js";
import { closeDialog, complain, inform, type } from "../actions/page.js";
import { startPuzzles } from "../actions/puzzles.js";
import { Refusal, messageOf } from "../errors.js";
import { newStamp } from "../model/documents.js";
import { listsOf } from "../model/library.js";
import { base64Of, linkIn } from "../model/link.js";
import { plyOf } from "../model/notation.js";
import { MOST_PUZZLES, puzzlesIn } from "../model/puzzles.js";
import { recordOf, studyOf } from "../model/record.js";
import { shownGame, viewOf } from "../model/select.js";
import { gameAt, isPlayed } from "../model/study.js";
import { ROOT, pathTo } from "../model/tree.js";
import { backupOf, gamesOf, isBackup, readBackup } from "../storage/backup.js";
import { textsOf } from "../texts/index.js";
import { lessonText, tagsWithPlayers } from "../texts/phrases.js";
import { openLink, withinLimit } from "./links.js";

/** @import { Collection, ListedGame, Rules, Source } from "../types.js" */
/** @import { Study } from "../model/study.js" */
/** @import { Context } from "./runner.js" */

/** The core's limit for a collection, less the room that JSON needs for quotes and line breaks. */
const MOST_MEGABYTES = 25;

/**
 * The core turns a file's bytes into text.
 * @type {(source: string | File) => Promise<Source>}
 */
async function sourceOf(source) {
  if (typeof source === "string") return { text: source };
  try {
    return { base64: await base64Of(source) };
  } catch (error) {
    throw new Refusal(`${source.name}: ${messageOf(error)}`);
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @type {(context: Context, collection: Collection, game: ListedGame) => Promise<Study>} */
const studyIn = async (context, { setups }, game) =>
  withinLimit(context, studyOf(await context.api.record(game.pgn, setups[game.setup].rules)));

/** @type {(context: Context, study: Study) => Promise<void>} */
async function openStudy({ state, api, act }, study) {
  const hasMoves = study.nodes.length > 1;
  if (state.work.screen === "editor" && !hasMoves && !study.nodes[ROOT].comment && !isPlayed(study)) {
    return act(editPosition, study.rules, await api.view(gameAt(study, ROOT)));
  }
  const isReviewOwed = hasMoves && !study.nodes.some(({ review }) => review);
  act(analyse, { ...study, isReviewOwed });
}

/** @type {(context: Context, collection: Collection, name: string) => void} */
function openCollection({ state, act, amend }, collection, name) {
  act(addCollection, { ...newStamp(name), kind: "collection", count: collection.games.length }, collection);
  const unanswered = collection.games.find(({ answer }) => !answer);
  if (unanswered && collection.games.some(({ answer }) => answer)) {
    amend(inform, textsOf(state).exchange.notAllPuzzles(unanswered.line));
  }
}

/**
 * Opens one game for analysis, several as a collection, and exam lines as puzzles.
 * @type {(context: Context, source: string | File, rules: Rules) => Promise<void>}
 */
async function openRecords(context, source, rules) {
  const t = textsOf(context.state).exchange;
  const [name, size] = typeof source === "string" ? ["", source.length] : [source.name, source.size];
  if (size > MOST_MEGABYTES * 2 ** 20) throw new Refusal(t.tooLarge(MOST_MEGABYTES));
  const collection = await context.api.collection(await sourceOf(source), rules);
  const { games, errors, warnings } = collection;
  if (games.length === 0) throw new Refusal(errors.length ? t.refused(errors.join("\n")) : t.nothingFound);
  const puzzles = puzzlesIn(collection);
  if (puzzles.length === games.length)
    context.act(startPuzzles, "file", puzzles[0].game.rules, puzzles, name);
  else if (games.length > 1) return openCollection(context, collection, name);
  else await openStudy(context, await studyIn(context, collection, games[0]));
  const remarks = [...errors.map(t.leftOut), ...warnings.map(t.warning)];
  if (puzzles.length > MOST_PUZZLES) remarks.unshift(t.firstPuzzles(MOST_PUZZLES));
  context.amend(errors.length ? complain : inform, remarks.join("\n"));
}

/** @type {(context: Context, source: string | File, rules: Rules) => Promise<void>} */
async function open(context, source, rules) {
  if (typeof source !== "string" && (await isBackup(source))) return restoreBackup(context, source);
  const link = typeof source === "string" && linkIn(source);
  return link ? openLink(context, link) : openRecords(context, source, rules);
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

/**
 * The studies, and the games of the collections.
 * @type {(context: Context) => Promise<void>}
 */
export async function downloadAll(context) {
  const texts = [];
  for (const doc of listsOf(context.state.library.documents).kept) {
    if (doc.kind === "study") texts.push(await pgnOf(context, doc));
    if (doc.kind !== "collection") continue;
    const games = (await gamesOf(context.state, doc.id))?.games ?? [];
    texts.push(games.map(({ pgn }) => pgn).join(""));
  }
  download("merels.pgn", texts.join("\n"));
}

/** @type {(context: Context) => Promise<void>} */
export async function downloadBackup({ state }) {
  download(`merels-backup-${new Date().toISOString().slice(0, 10)}.json`, await backupOf(state));
}

/** @type {(context: Context, file: File) => Promise<void>} */
export async function restoreBackup(context, file) {
  const contents = await readBackup(file);
  if (typeof contents === "string") throw new Refusal(textsOf(context.state).storage[contents]);
  const count = context.state.library.documents.size;
  context.amend((state) => {
    const next = takeIn(closeDialog(state), contents);
    return inform(next, textsOf(next).storage.restored(next.library.documents.size - count));
  });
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
