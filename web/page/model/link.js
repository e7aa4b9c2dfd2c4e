// A game in the part of an address after `#`, which no host sees: `variant=six&moves=d6,f4&ply=1`.

import { departures, namedGameOf } from "./rules.js";

/** @import { Game, Setup } from "../types.js" */

/**
 * @param {Setup} setup
 * @param {Game} game
 * @param {number} [ply] The moves made in the position to show, if not all.
 */
export function linkTo(setup, { rules, start, moves }, ply = moves.length) {
  const fields = new URLSearchParams({ variant: rules.variant });
  const { name } = namedGameOf(setup, rules);
  if (name !== rules.variant) fields.set("rule_set", name);
  for (const { key } of departures(setup, rules)) fields.set(key, rules[key]);
  if (start) fields.set("fen", start);
  if (moves.length) fields.set("moves", moves.join(","));
  if (ply < moves.length) fields.set("ply", String(ply));
  return `#${fields}`.replace(/%2C|%2F/g, decodeURIComponent);
}

/**
 * Any field that is not about the moves is a rule option, for the core to take or refuse.
 * @param {string} hash
 */
export function readLink(hash) {
  const { fen, moves, ply, ...rules } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  /** @type {Game} */
  const game = { rules, start: fen ?? null, moves: moves?.split(/[, ]/).filter(Boolean) ?? [] };
  return { game, ply: ply === undefined ? game.moves.length : Number(ply) };
}
