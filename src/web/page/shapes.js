// The pieces of the board's picture.

import { svg } from "./dom.js";
import { SIZE } from "./geometry.js";
import { judgementOf, markOf, parseMove } from "./notation.js";

/** @import { Geometry, Spot } from "./geometry.js" */
/** @import { Color, Value } from "./types.js" */

/**
 * Puts a shape, drawn around the origin for a man of radius 1, on the board.
 * @param {SVGElement} shape
 * @param {Geometry} geometry
 * @param {Spot} spot
 */
export function place(shape, geometry, { x, y }) {
  shape.style.transform = `translate(${x}px, ${y}px) scale(${geometry.radius})`;
  return shape;
}

/** @param {Color} color */
export function man(color) {
  return svg("g", { class: "man", "data-color": color }, svg("use", { href: `#man-${color}` }));
}

/**
 * @param {Geometry} geometry
 * @param {string[]} points
 * @param {string} kind
 */
export function stroke(geometry, points, kind) {
  const spots = points.map((point) => geometry.at(point));
  return svg("polyline", { class: kind, points: spots.map(({ x, y }) => `${x},${y}`).join(" ") });
}

/**
 * @param {Geometry} geometry
 * @param {string} point
 * @param {string} kind
 * @param {number} size As a share of a man's.
 */
export function disc(geometry, point, kind, size) {
  const { x, y } = geometry.at(point);
  return svg("circle", { class: kind, "data-point": point, cx: x, cy: y, r: size * geometry.radius });
}

/**
 * The lines, the points, and the letters and digits along two edges.
 * @param {Geometry} geometry
 */
export function grid(geometry) {
  const { points, edges } = geometry.variant;
  const inset = 24;
  const labels = new Map();
  for (const point of points) {
    const { x, y } = geometry.at(point);
    labels.set(point[0], { x, y: SIZE - inset }).set(point[1], { x: inset, y });
  }
  return [
    ...edges.map((edge) => stroke(geometry, edge, "edge")),
    ...points.map((point) => disc(geometry, point, "node", 0.25)),
    ...[...labels].map(([text, spot]) => svg("text", { class: "coordinate", ...spot }, text)),
  ];
}

/**
 * An arrow for a move or a ring for a placement, and a cross on each man taken.
 * @param {Geometry} geometry
 * @param {string} text
 * @param {"best" | "other" | "hint"} kind
 */
export function suggestion(geometry, text, kind) {
  const { from, to, captures } = parseMove(text);
  const cross = (/** @type {string} */ point) =>
    place(svg("path", { class: "cross", d: "M-.42-.42.42.42M.42-.42-.42.42" }), geometry, geometry.at(point));
  return svg(
    "g",
    { class: `suggestion ${kind}`, "data-move": text },
    from ? arrow(geometry, from, to, kind === "other" ? 0.7 : 1) : disc(geometry, to, "ring", 0.8),
    ...captures.map(cross),
  );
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
  return svg("path", {
    class: "arrow",
    d: `${shaft}V${-2.7 * half}L${length} 0 ${neck} ${2.7 * half}z`,
    transform: `translate(${tail.x} ${tail.y}) rotate(${degrees})`,
  });
}

/**
 * @param {Geometry} geometry
 * @param {Spot} spot
 * @param {string} kind
 * @param {string} text
 */
function badge(geometry, { x, y }, kind, text) {
  const radius = Math.min(0.48 * geometry.radius, 30);
  return svg(
    "g",
    { class: `badge ${kind}`, transform: `translate(${x} ${y})` },
    svg("circle", { r: radius }),
    svg("text", { "font-size": 1.2 * radius }, text),
  );
}

/**
 * A badge at a point's shoulder.
 * @param {Geometry} geometry
 * @param {string} point
 */
function shoulder(geometry, point) {
  const { x, y } = geometry.at(point);
  return { x: x + 0.78 * geometry.radius, y: y - 0.78 * geometry.radius };
}

/**
 * The mark of the move that ended on a point, such as `??`.
 * @param {Geometry} geometry
 * @param {string} point
 * @param {number[]} glyphs
 */
export function markBadge(geometry, point, glyphs) {
  const mark = markOf(glyphs);
  return mark ? [badge(geometry, shoulder(geometry, point), judgementOf(glyphs) ?? "good", mark)] : [];
}

/**
 * W, D or L on a point: the best that choosing it can lead to.
 * @param {Geometry} geometry
 * @param {string} point
 * @param {Value} value
 */
export function valueBadge(geometry, point, value) {
  return badge(geometry, geometry.at(point), value, value[0].toUpperCase());
}
