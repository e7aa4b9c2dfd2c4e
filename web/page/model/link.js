// A study in the part of an address after `#`, which no host sees.
// Version 1 has a line of moves, in words that anyone can write: `variant=six&moves=d6,f4&ply=1`.
// Version 2 has the whole study: `v=2&study=` and its JSON, deflated, in base64url.

import { departures, namedGameOf } from "./rules.js";
import { gameAt } from "./study.js";
import { mainLine, pathTo } from "./tree.js";

/** @import { Game, Setup } from "../types.js" */
/** @import { OpenStudy, Study } from "./study.js" */

const VERSION = "2";
/** Characters. Firefox opens no address that is much longer. */
const LONGEST_LINK = 1_000_000;
/** Of a study's JSON, since a short link could unpack to any size. */
const MOST_BYTES = 16 * 2 ** 20;

/**
 * @param {Setup} setup
 * @param {Game} game
 * @param {number} [ply] The moves made in the position to show, if not all.
 */
export function linkToGame(setup, { rules, start, moves }, ply = moves.length) {
  const fields = new URLSearchParams({ variant: rules.variant });
  const { name } = namedGameOf(setup, rules);
  if (name !== rules.variant) fields.set("rule_set", name);
  for (const { key } of departures(setup, rules)) fields.set(key, rules[key]);
  if (start) fields.set("fen", start);
  if (moves.length) fields.set("moves", moves.join(","));
  if (ply < moves.length) fields.set("ply", String(ply));
  return `#${fields}`.replace(/%2C|%2F/g, decodeURIComponent);
}

/** @param {Study} study */
const isBareLine = ({ name, tags, result, nodes }) =>
  !name &&
  !result &&
  tags.length === 0 &&
  mainLine(nodes).length === nodes.length &&
  nodes.every(({ glyphs, comment, intro, review }) => !glyphs.length && !comment && !intro && !review);

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export const base64Of = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/**
 * Empty if the study is too large for a link.
 * @type {(setup: Setup, open: OpenStudy) => Promise<string>}
 */
export async function linkToStudy(setup, { study, cursor }) {
  const { name, rules, start, tags, result, nodes, bottom } = study;
  if (isBareLine(study))
    return linkToGame(setup, gameAt(study, nodes.length - 1), pathTo(nodes, cursor).length);
  const json = new Blob([JSON.stringify({ name, rules, start, tags, result, nodes, bottom, cursor })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).blob();
  const text = (await base64Of(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return text.length < LONGEST_LINK && json.size <= MOST_BYTES ? `#v=${VERSION}&study=${text}` : "";
}

/** @param {string} text */
async function unpack(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, to) => ((size += chunk.length) > MOST_BYTES ? to.error() : to.enqueue(chunk)),
  });
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
}

/**
 * In version 1, any field that is not about the moves is a rule option, for the core to take or refuse.
 * @param {string} hash
 * @returns {Promise<{game: Game, ply: number} | {unchecked: any} | "laterLink">}
 */
export async function readLink(hash) {
  const { v = "1", ...fields } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (v === VERSION) return { unchecked: await unpack(fields.study ?? "").catch(() => null) };
  if (v !== "1") return "laterLink";
  const { fen, moves, ply, ...rules } = fields;
  const game = { rules, start: fen ?? null, moves: moves?.split(/[, ]/).filter(Boolean) ?? [] };
  return { game, ply: ply === undefined ? game.moves.length : Number(ply) };
}

/**
 * The part from `#` on, if a text is a link to the board on any host.
 * @param {string} text
 */
export const linkIn = (text) =>
  /^\s*(?:https?:\/\/[^\s#]+)?(#(?:v|variant|moves|fen)=\S*)\s*$/.exec(text)?.[1];
