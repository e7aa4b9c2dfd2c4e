// The board's picture, for the page and for a match's report. The report is one file with this one's
// text in it, so nothing is imported here.

/** @typedef {{points: string[], edges: string[][]}} Layout A point's name gives its file and rank. */
/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{from: string | null, to: string | null, captures: string[]}} Path A move. */
/** @typedef {{id: string, point: string, color: string}} Man His id stays as he moves, so that he slides. */
/** @typedef {{point: string, kind: string, text: string, isAside?: boolean}} Badge */
/** @typedef {[string, Record<string, string | number>, ...(Shape | string)[]]} Shape A tag, its attributes and its children. */

/**
 * @typedef {object} Drawing
 * @property {Man[]} men
 * @property {Path | null} last
 * @property {string[][]} [mills]
 * @property {string[]} [marks] The points that nobody may enter.
 * @property {Record<string, string[]>} [spent] By colour, the points that have been in a mill.
 * @property {string | null} [selected]
 * @property {Iterable<string>} [destinations]
 * @property {Iterable<string>} [victims]
 * @property {(Path & {text: string, kind: string})[]} [suggestions] The best first.
 * @property {Badge[]} [badges]
 * @property {(Spot & {from: string | null, color: string}) | null} [drag]
 */

/** The picture is so many units square. */
export const SIZE = 1000;
const MARGIN_IN_STEPS = 0.75;
const LARGEST_MAN = 80;
const LABEL_INSET = 24;

/** @param {string} point */
const fileOf = (point) => point.charCodeAt(0);
/** @param {string} point */
const rankOf = (point) => Number(point[1]);

/** Where the points lie. */
export class Geometry {
  /** @param {Layout} layout */
  constructor({ points }) {
    this.points = points;
    const files = points.map(fileOf);
    this.leftFile = Math.min(...files);
    this.topRank = Math.max(...points.map(rankOf));
    this.step = SIZE / (Math.max(...files) - this.leftFile + 2 * MARGIN_IN_STEPS);
    /** Of a man. */
    this.radius = Math.min(0.36 * this.step, LARGEST_MAN);
  }

  /** @type {(point: string) => Spot} */
  at(point) {
    return {
      x: this.step * (MARGIN_IN_STEPS + fileOf(point) - this.leftFile),
      y: this.step * (MARGIN_IN_STEPS + this.topRank - rankOf(point)),
    };
  }
}

/** @type {(shape: Shape) => SVGElement} */
function build([tag, attributes, ...children]) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.map((child) => (typeof child === "string" ? child : build(child))));
  return element;
}

/** @type {(id: string, light: Shape[1], stops: [number, string][]) => Shape} */
const gradient = (id, light, stops) => [
  "radialGradient",
  { id, ...light },
  ...stops.map(([offset, color]) => /** @type {Shape} */ (["stop", { offset, "stop-color": color }])),
];

/**
 * A man of radius 1, for `<use href="#man-white">`.
 * @type {(color: string, shades: [number, string][], rim: string, grooves: [string, string]) => Shape[]}
 */
const manShape = (color, shades, rim, [outer, inner]) => [
  gradient(`${color}-shade`, { cx: 0.38, cy: 0.3, r: 0.8 }, shades),
  [
    "g",
    { id: `man-${color}`, fill: "none", "stroke-width": 0.04 },
    ["circle", { cx: 0.03, cy: 0.1, r: 1.1, fill: "url(#shadow)" }],
    ["circle", { r: 0.98, fill: `url(#${color}-shade)`, stroke: rim }],
    ["circle", { r: 0.66, stroke: outer, "stroke-width": 0.05 }],
    ["circle", { r: 0.36, stroke: inner }],
  ],
];

// prettier-ignore
document.body.append(build(["svg", { class: "definitions", "aria-hidden": "true" }, ["defs", {},
  gradient("shadow", {}, [[0.8, "#1c0f0073"], [1, "#1c0f0000"]]),
  ...manShape("white", [[0, "#fff"], [0.65, "#f4efe4"], [1, "#d6ccb8"]], "#6b5a41", ["#b3a5898c", "#b3a58959"]),
  ...manShape("black", [[0, "#55524f"], [0.6, "#2a2826"], [1, "#131211"]], "#000", ["#ffffff2b", "#ffffff1a"]),
]]));

/** @type {(geometry: Geometry, points: string[], kind: string) => Shape} */
function stroke(geometry, points, kind) {
  const spots = points.map((point) => geometry.at(point));
  return ["polyline", { class: kind, points: spots.map(({ x, y }) => `${x},${y}`).join(" ") }];
}

/**
 * `size` is a share of a man's.
 * @type {(geometry: Geometry, points: Iterable<string>, kind: string, size: number) => Shape[]}
 */
const discs = (geometry, points, kind, size) =>
  [...points].map((point) => {
    const { x, y } = geometry.at(point);
    return ["circle", { class: kind, cx: x, cy: y, r: size * geometry.radius }];
  });

/**
 * The lines, the points, and the letters and digits along two edges.
 * @type {(geometry: Geometry, layout: Layout) => Shape[]}
 */
function grid(geometry, { points, edges }) {
  /** @type {Map<string, Spot>} */
  const labels = new Map();
  for (const point of points) {
    const { x, y } = geometry.at(point);
    labels.set(point[0], { x, y: SIZE - LABEL_INSET }).set(point[1], { x: LABEL_INSET, y });
  }
  return [
    ...edges.map((edge) => stroke(geometry, edge, "edge")),
    ...discs(geometry, points, "node", 0.25),
    ...[...labels].map(
      ([text, spot]) => /** @type {Shape} */ (["text", { class: "coordinate", ...spot }, text]),
    ),
  ];
}

/** @type {(geometry: Geometry, drawing: Drawing) => Shape[]} */
function highlights(geometry, { men, last, mills = [], selected, destinations = [], victims = [] }) {
  const colorOn = (/** @type {string} */ wanted) => men.find(({ point }) => point === wanted)?.color;
  return [
    ...mills.map((mill) => stroke(geometry, mill, `mill ${colorOn(mill[0])}`)),
    ...discs(geometry, last?.from ? [last.from] : [], "last", 0.8),
    ...discs(geometry, last?.to ? [last.to] : [], "last", 1.3),
    ...discs(geometry, last?.captures ?? [], "taken", 0.8),
    ...discs(geometry, selected ? [selected] : [], "selected", 1.3),
    ...discs(
      geometry,
      destinations,
      selected ? "destination" : "destination placing",
      selected ? 0.46 : 0.17,
    ),
    ...discs(geometry, victims, "victim", 1.27),
  ];
}

/** @type {(geometry: Geometry, point: string, kind: string) => Shape} */
function cross(geometry, point, kind) {
  const { x, y } = geometry.at(point);
  const transform = `translate(${x} ${y}) scale(${geometry.radius})`;
  return ["path", { class: kind, d: "M-.42-.42.42.42M.42-.42-.42.42", transform }];
}

/**
 * A dot below each spent point: White's on the left, and Black's on the right.
 * @type {(geometry: Geometry, spent: Record<string, string[]>) => Shape[]}
 */
const spentDots = (geometry, spent) =>
  Object.entries(spent).flatMap(([color, points]) =>
    points.map((point) => {
      const [{ x, y }, { radius }] = [geometry.at(point), geometry];
      const cx = x + (color === "white" ? -radius : radius);
      return /** @type {Shape} */ ([
        "circle",
        { class: `spent ${color}`, cx, cy: y + radius, r: 0.2 * radius },
      ]);
    }),
  );

/** @type {(geometry: Geometry, from: string, to: string, weight: number) => Shape} */
function arrow(geometry, from, to, weight) {
  const [tail, tip] = [geometry.at(from), geometry.at(to)];
  const length = Math.hypot(tip.x - tail.x, tip.y - tail.y);
  const degrees = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
  const half = 0.24 * geometry.radius * weight;
  const neck = length - 4.4 * half;
  const shaft = `M${neck} ${half}H${0.45 * geometry.radius}a1 1 0 0 1 0 ${-2 * half}H${neck}`;
  const d = `${shaft}V${-2.7 * half}L${length} 0 ${neck} ${2.7 * half}z`;
  return ["path", { class: "arrow", d, transform: `translate(${tail.x} ${tail.y}) rotate(${degrees})` }];
}

/**
 * An arrow for a move or a ring for a placement, and a cross on each man taken.
 * @type {(geometry: Geometry, suggestion: Path & {text: string, kind: string}) => Shape}
 */
function suggestion(geometry, { from, to, captures, text, kind }) {
  const path =
    from && to
      ? [arrow(geometry, from, to, kind === "other" ? 0.7 : 1)]
      : discs(geometry, to ? [to] : [], "ring", 0.8);
  const crosses = captures.map((point) => cross(geometry, point, "cross"));
  return ["g", { class: `suggestion ${kind}`, "data-move": text }, ...path, ...crosses];
}

/** @type {(geometry: Geometry, badge: Badge) => Shape} */
function badge(geometry, { point, kind, text, isAside }) {
  const [{ x, y }, offset] = [geometry.at(point), isAside ? 0.78 * geometry.radius : 0];
  const r = Math.min(0.48 * geometry.radius, 30);
  const transform = `translate(${x + offset} ${y - offset})`;
  return [
    "g",
    { class: `badge ${kind}`, transform },
    ["circle", { r }],
    ["text", { "font-size": 1.2 * r }, text],
  ];
}

/** From the bottom up. */
const LAYERS = ["grid", "marks", "men", "advice", "hand"];

export class Picture {
  element = build(["svg", { class: "picture", viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": "true" }]);
  /** What each layer shows, by keys, so that only what has changed is built again. */
  #layers = LAYERS.map(() => ({
    group: this.element.appendChild(build(["g", {}])),
    /** @type {Map<string, SVGElement>} */
    shown: new Map(),
  }));

  /** @type {(layout: Layout, drawing: Drawing) => void} */
  draw(layout, drawing) {
    const geometry = new Geometry(layout);
    const { men, marks = [], spent = {}, suggestions = [], badges = [], drag } = drawing;
    this.#showAll("grid", grid(geometry, layout));
    this.#showAll("marks", [
      ...highlights(geometry, drawing),
      ...marks.map((point) => cross(geometry, point, "marked")),
      ...spentDots(geometry, spent),
    ]);
    this.#showAll("advice", [
      ...suggestions.toReversed().map((one) => suggestion(geometry, one)),
      ...badges.map((one) => badge(geometry, one)),
    ]);
    // A man who is dragged follows the pointer unseen, so that he settles from where he is dropped.
    const standing = men.map((man) =>
      drag?.from === man.point
        ? { ...man, ...drag, kind: "lifted" }
        : { ...man, ...geometry.at(man.point), kind: "" },
    );
    this.#showMen("men", geometry, standing);
    this.#showMen("hand", geometry, drag ? [{ ...drag, id: "", point: "", kind: "held" }] : []);
  }

  /** @type {(layer: string, shapes: Shape[]) => void} */
  #showAll(layer, shapes) {
    this.#show(layer, new Map([[JSON.stringify(shapes), ["g", {}, ...shapes]]]));
  }

  /** @type {(layer: string, geometry: Geometry, men: (Man & Spot & {kind: string})[]) => void} */
  #showMen(layer, { radius }, men) {
    const shapes = new Map(
      men.map(({ id, color }) => [id + color, ["g", {}, ["use", { href: `#man-${color}` }]]]),
    );
    this.#show(layer, /** @type {Map<string, Shape>} */ (shapes)).forEach((element, i) => {
      const { point, color, kind, x, y } = men[i];
      element.setAttribute("class", `man ${color} ${kind}`);
      element.dataset.on = point;
      // As a style, it can be animated.
      element.style.transform = `translate(${x}px, ${y}px) scale(${radius})`;
    });
  }

  /** @type {(layer: string, shapes: Map<string, Shape>) => SVGElement[]} */
  #show(layer, shapes) {
    const { group, shown } = this.#layers[LAYERS.indexOf(layer)];
    for (const [key, element] of shown) if (!shapes.has(key) && shown.delete(key)) element.remove();
    return [...shapes].map(([key, shape]) => {
      const element = shown.get(key) ?? group.appendChild(build(shape));
      shown.set(key, element);
      return element;
    });
  }
}
