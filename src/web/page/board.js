// The board: a picture, with a real button on each point for keyboards and screen readers.

import { byId, html, svg } from "./dom.js";
import { Geometry, SIZE } from "./geometry.js";
import { parseMove } from "./notation.js";
import * as shapes from "./shapes.js";

/** @import { Color, Value, Variant } from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {Variant} variant
 * @property {Record<string, Color>} men
 * @property {string[][]} [mills]
 * @property {string | null} [last] The last move.
 * @property {number[]} [glyphs] Of the last move.
 * @property {string | null} [selected]
 * @property {Set<string>} [sources]
 * @property {Set<string>} [destinations]
 * @property {Set<string>} [victims]
 * @property {Map<string, Value>} [values]
 */

/**
 * @param {Scene} scene
 * @param {string} point
 */
function describe(scene, point) {
  const color = scene.men[point];
  const parts = [
    point,
    color ? `${color} man` : "empty",
    scene.mills?.some((mill) => mill.includes(point)) && "in a mill",
    scene.selected === point && "selected",
    scene.sources?.has(point) && "can move",
    scene.destinations?.has(point) && "legal",
    scene.victims?.has(point) && "can be taken",
    scene.values?.get(point),
  ];
  return parts.filter(Boolean).join(", ");
}

export class Board {
  element = byId("board");
  layers = {
    grid: svg("g"),
    marks: svg("g"),
    men: svg("g"),
    suggestions: svg("g"),
    badges: svg("g"),
    held: svg("g", { class: "held" }),
  };
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  /** @type {Map<string, SVGElement>} */
  men = new Map();

  /** @param {Variant} variant */
  constructor(variant) {
    this.geometry = new Geometry(variant);
    this.#build();
  }

  #build() {
    const { geometry, layers } = this;
    for (const layer of Object.values(layers)) layer.replaceChildren();
    layers.grid.append(...shapes.grid(geometry));
    this.men.clear();
    this.buttons = new Map(geometry.variant.points.map((point, i) => [point, this.#button(point, i === 0)]));
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": "true" },
      ...Object.values(layers),
    );
    this.element.replaceChildren(picture, ...this.buttons.values());
  }

  /**
   * @param {string} point
   * @param {boolean} isTabStop
   */
  #button(point, isTabStop) {
    const { x, y } = this.geometry.at(point);
    const button = html("button", { type: "button", "data-point": point, tabindex: isTabStop ? 0 : -1 });
    const percent = (/** @type {number} */ units) => `${(100 * units) / SIZE}%`;
    const side = percent(Math.min(this.geometry.step, 3 * this.geometry.radius));
    Object.assign(button.style, { left: percent(x), top: percent(y), width: side, height: side });
    return button;
  }

  /** @param {Scene} scene */
  draw(scene) {
    if (scene.variant.name !== this.geometry.variant.name) {
      this.geometry = new Geometry(scene.variant);
      this.#build();
    }
    this.#drawMen(scene.men);
    this.#drawMarks(scene);
    this.#drawBadges(scene);
    for (const [point, button] of this.buttons) {
      button.ariaLabel = describe(scene, point);
      button.classList.toggle("source", Boolean(scene.sources?.has(point)));
      button.classList.toggle("target", Boolean(scene.destinations?.has(point) || scene.victims?.has(point)));
    }
  }

  /**
   * @param {string[]} moves Best first.
   * @param {"best" | "hint"} kind Of the first.
   */
  suggest(moves, kind = "best") {
    const drawn = moves.map((move, i) => shapes.suggestion(this.geometry, move, i ? "other" : kind));
    this.layers.suggestions.replaceChildren(...drawn.reverse());
  }

  /**
   * Keeps the elements of the men that stay or slide, so that the style sheet can animate them.
   * @param {Record<string, Color>} men
   */
  #drawMen(men) {
    const gone = [...this.men].filter(([point, man]) => men[point] !== man.dataset.color);
    for (const [point] of gone) this.men.delete(point);
    const spare = gone.map(([, man]) => man);
    for (const [point, color] of Object.entries(men)) {
      if (this.men.has(point)) continue;
      const index = spare.findIndex((man) => man.dataset.color === color);
      const man = index < 0 ? shapes.man(color) : spare.splice(index, 1)[0];
      this.men.set(point, shapes.place(man, this.geometry, this.geometry.at(point)));
      if (index < 0) this.layers.men.append(man);
    }
    for (const man of spare) {
      const fading = man.animate({ opacity: [1, 0] }, 180);
      fading.onfinish = fading.oncancel = () => man.remove();
    }
  }

  /** @param {Scene} scene */
  #drawMarks({ last, mills = [], selected, destinations = new Set(), victims = new Set(), men }) {
    const { geometry } = this;
    /** @type {(points: Iterable<string>, kind: string, size: number) => SVGElement[]} */
    const discs = (points, kind, size) =>
      [...points].map((point) => shapes.disc(geometry, point, kind, size));
    const move = last ? parseMove(last) : null;
    this.layers.marks.replaceChildren(
      ...mills.map((mill) => shapes.stroke(geometry, mill, `mill ${men[mill[0]]}`)),
      ...discs(move?.from ? [move.from] : [], "last", 0.8),
      ...discs(move ? [move.to] : [], "last", 1.3),
      ...discs(move?.captures ?? [], "taken", 0.8),
      ...discs(selected ? [selected] : [], "selected", 1.3),
      ...discs(destinations, selected ? "destination" : "destination placing", selected ? 0.46 : 0.17),
      ...discs(victims, "victim", 1.27),
    );
  }

  /** @param {Scene} scene */
  #drawBadges({ last, glyphs = [], values = new Map() }) {
    this.layers.badges.replaceChildren(
      ...(last ? shapes.markBadge(this.geometry, parseMove(last).to, glyphs) : []),
      ...[...values].map(([point, value]) => shapes.valueBadge(this.geometry, point, value)),
    );
  }
}
