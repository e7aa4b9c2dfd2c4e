// The pieces of the board's picture.

import { judgementOf, markOf, parseMove } from "../model/notation.js";
import { nothing, svg } from "../vendor/lit-html.js";
import { SIZE } from "./geometry.js";

/** @import { Color, Value } from "../types.js" */
/** @import { Geometry, Spot } from "./geometry.js" */
/** @import { Suggestion } from "./scene.js" */

/**
 * Puts a shape, drawn around the origin for a man of radius 1, on the board. As a style, it can be animated.
 * @param {Geometry} geometry
 * @param {Spot} spot
 */
const placing = (geometry, { x, y }) => `transform: translate(${x}px, ${y}px) scale(${geometry.radius})`;

/**
 * @param {Geometry} geometry
 * @param {Spot} spot
 * @param {Color} color
 * @param {string} kind
 */
export const man = (geometry, spot, color, kind) =>
  svg`<g class="man ${kind}" .style=${placing(geometry, spot)}><use href="#man-${color}" /></g>`;

/**
 * @param {Geometry} geometry
 * @param {string[]} points
 * @param {string} kind
 */
export function stroke(geometry, points, kind) {
  const spots = points.map((point) => geometry.at(point));
  return svg`<polyline class=${kind} points=${spots.map(({ x, y }) => `${x},${y}`).join(" ")} />`;
}

/**
 * @param {Geometry} geometry
 * @param {string} point
 * @param {string} kind
 * @param {number} size As a share of a man's.
 */
export function disc(geometry, point, kind, size) {
  const { x, y } = geometry.at(point);
  return svg`<circle class=${kind} cx=${x} cy=${y} r=${size * geometry.radius} />`;
}

/**
 * The lines, the points, and the letters and digits along two edges.
 * @param {Geometry} geometry
 */
export function grid(geometry) {
  const { points, edges } = geometry.variant;
  const inset = 24;
  /** @type {Map<string, Spot>} */
  const labels = new Map();
  for (const point of points) {
    const { x, y } = geometry.at(point);
    labels.set(point[0], { x, y: SIZE - inset }).set(point[1], { x: inset, y });
  }
  return [
    ...edges.map((edge) => stroke(geometry, edge, "edge")),
    ...points.map((point) => disc(geometry, point, "node", 0.25)),
    ...[...labels].map(([text, { x, y }]) => svg`<text class="coordinate" x=${x} y=${y}>${text}</text>`),
  ];
}

/**
 * An arrow for a move or a ring for a placement, and a cross on each man taken.
 * @param {Geometry} geometry
 * @param {Suggestion} suggestion
 */
export function suggestion(geometry, { move, kind }) {
  const { from, to, captures } = parseMove(move);
  const cross = (/** @type {string} */ point) =>
    svg`<path class="cross" d="M-.42-.42.42.42M.42-.42-.42.42" .style=${placing(geometry, geometry.at(point))} />`;
  const path = from ? arrow(geometry, from, to, kind === "other" ? 0.7 : 1) : disc(geometry, to, "ring", 0.8);
  return svg`<g class="suggestion ${kind}" data-move=${move}>${path}${captures.map(cross)}</g>`;
}

/**
 * @param {Geometry} geometry
 * @param {string} from
 * @param {string} to
 * @param {number} weight
 */
function arrow(geometry, from, to, weight) {
  const [tail, tip] = [geometry.at(from), geometry.at(to)];
  const length = Math.hypot(tip.x - tail.x, tip.y - tail.y);
  const degrees = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
  const half = 0.24 * geometry.radius * weight;
  const neck = length - 4.4 * half;
  const shaft = `M${neck} ${half}H${0.45 * geometry.radius}a1 1 0 0 1 0 ${-2 * half}H${neck}`;
  const outline = `${shaft}V${-2.7 * half}L${length} 0 ${neck} ${2.7 * half}z`;
  return svg`<path class="arrow" d=${outline} transform="translate(${tail.x} ${tail.y}) rotate(${degrees})" />`;
}

/**
 * @param {Geometry} geometry
 * @param {Spot} spot
 * @param {string} kind
 * @param {string} text
 */
function badge(geometry, { x, y }, kind, text) {
  const radius = Math.min(0.48 * geometry.radius, 30);
  return svg`<g class="badge ${kind}" transform="translate(${x} ${y})">
    <circle r=${radius} /><text font-size=${1.2 * radius}>${text}</text>
  </g>`;
}

/**
 * The mark of the move that ended on a point, such as `??`, at the point's shoulder.
 * @param {Geometry} geometry
 * @param {string} point
 * @param {number[]} glyphs
 */
export function markBadge(geometry, point, glyphs) {
  const [mark, { x, y }, offset] = [markOf(glyphs), geometry.at(point), 0.78 * geometry.radius];
  return mark
    ? badge(geometry, { x: x + offset, y: y - offset }, judgementOf(glyphs) ?? "good", mark)
    : nothing;
}

/**
 * The best that choosing a point can lead to.
 * @param {Geometry} geometry
 * @param {string} point
 * @param {Value} value
 * @param {string} letter
 */
export const valueBadge = (geometry, point, value, letter) =>
  badge(geometry, geometry.at(point), value, letter);
