// The strips above and below the board: who plays, and the men in each hand.

import { byId, html, svg } from "./dom.js";
import { capitalize, opposite } from "./notation.js";

/** @import { Color } from "./types.js" */

/**
 * @typedef {object} Players
 * @property {Color} bottom
 * @property {Color | null} turn
 * @property {Record<Color, number>} hands
 * @property {Record<string, Color>} men
 * @property {Partial<Record<Color, string>>} [names]
 */

/** @param {Color} color */
export const manIcon = (color) =>
  svg(
    "svg",
    { class: "man-icon", viewBox: "-1.1 -1.1 2.2 2.2", "aria-hidden": "true" },
    svg("use", { href: `#man-${color}` }),
  );

/**
 * @param {HTMLElement} strip
 * @param {Color} color
 * @param {Players} players
 */
function drawStrip(strip, color, { turn, hands, men, names }) {
  const inHand = hands[color];
  const onBoard = Object.values(men).filter((owner) => owner === color).length;
  const hand = { class: "hand", "data-hand": inHand > 0 && color, role: "img" };
  strip.classList.toggle("to-move", turn === color);
  strip.replaceChildren(
    manIcon(color),
    html(
      "span",
      { class: "who" },
      html("span", { class: "name" }, names?.[color] ?? capitalize(color)),
      html("span", { class: "count" }, `${onBoard} on board`, inHand > 0 && ` · ${inHand} in hand`),
    ),
    html(
      "span",
      { ...hand, "aria-label": `${capitalize(color)} has ${inHand} in hand` },
      ...Array.from({ length: inHand }, () => manIcon(color)),
    ),
  );
}

/** @param {Players} players */
export function drawPlayers(players) {
  drawStrip(byId("top-player"), opposite(players.bottom), players);
  drawStrip(byId("bottom-player"), players.bottom, players);
}
