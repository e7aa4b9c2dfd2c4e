// The board: a picture, with a real button on each point for keyboards and screen readers.

import { choose } from "../actions/board.js";
import { parseMove } from "../model/notation.js";
import { html, nothing, repeat } from "../vendor/lit-html.js";
import { Geometry, SIZE } from "./geometry.js";
import { keepFocusOff, moveFocus, watchForDrag } from "./gestures.js";
import * as shapes from "./shapes.js";

/** @import { Drag } from "../model/state.js" */
/** @import { Texts } from "../texts/index.js" */
/** @import { Page } from "./controls.js" */
/** @import { Man, Scene } from "./scene.js" */

/** @type {(scene: Scene, point: string) => Man | undefined} */
const manOn = ({ men }, wanted) => men.find(({ point }) => point === wanted);

/** @type {(t: Texts, scene: Scene, point: string) => string} */
function describe({ board: t, values }, scene, point) {
  const [man, value] = [manOn(scene, point), scene.values.get(point)];
  const parts = [
    point,
    man ? t.man[man.color] : t.empty,
    scene.mills.some((mill) => mill.includes(point)) && t.inMill,
    scene.selected === point && t.selected,
    scene.sources.has(point) && t.source,
    scene.destinations.has(point) && t.destination,
    scene.victims.has(point) && t.victim,
    value && values[value],
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {Geometry} geometry
 * @param {Scene} scene
 */
function marks(geometry, scene) {
  const { last, mills, selected, destinations, victims } = scene;
  /** @type {(points: Iterable<string>, kind: string, size: number) => unknown[]} */
  const discs = (points, kind, size) => [...points].map((point) => shapes.disc(geometry, point, kind, size));
  const move = last ? parseMove(last) : null;
  return [
    mills.map((mill) => shapes.stroke(geometry, mill, `mill ${manOn(scene, mill[0])?.color}`)),
    discs(move?.from ? [move.from] : [], "last", 0.8),
    discs(move ? [move.to] : [], "last", 1.3),
    discs(move?.captures ?? [], "taken", 0.8),
    discs(selected ? [selected] : [], "selected", 1.3),
    discs(destinations, selected ? "destination" : "destination placing", selected ? 0.46 : 0.17),
    discs(victims, "victim", 1.27),
  ];
}

/**
 * A man who is dragged follows the pointer unseen, so that he settles from where he is dropped.
 * @param {Geometry} geometry
 * @param {Man} man
 * @param {Drag | null} drag
 */
const man = (geometry, { point, color }, drag) =>
  drag?.from === point
    ? shapes.man(geometry, drag, color, "lifted")
    : shapes.man(geometry, geometry.at(point), color, "");

/**
 * @param {Page} page
 * @param {Geometry} geometry
 * @param {Scene} scene
 */
function picture({ state: { drag }, t }, geometry, scene) {
  const { men, last, glyphs, values, suggestions } = scene;
  return html`<svg viewBox="0 0 ${SIZE} ${SIZE}" aria-hidden="true">
    <g>${shapes.grid(geometry)}</g>
    <g>${marks(geometry, scene)}</g>
    <g>
      ${repeat(
        men,
        ({ id }) => id,
        (one) => man(geometry, one, drag),
      )}
    </g>
    <g>${suggestions.toReversed().map((one) => shapes.suggestion(geometry, one))}</g>
    <g>${last ? shapes.markBadge(geometry, parseMove(last).to, glyphs) : nothing}</g>
    <g>
      ${[...values].map(([point, value]) => shapes.valueBadge(geometry, point, value, t.valueLetters[value]))}
    </g>
    <g>${drag ? shapes.man(geometry, drag, drag.color, "held") : nothing}</g>
  </svg>`;
}

/**
 * @param {Page} page
 * @param {Geometry} geometry
 * @param {Scene} scene
 * @param {string} point
 */
function pointButton({ act, t }, geometry, scene, point) {
  const percent = (/** @type {number} */ units) => `${(100 * units) / SIZE}%`;
  const [{ x, y }, side] = [geometry.at(point), percent(Math.min(geometry.step, 3 * geometry.radius))];
  const isTarget = scene.destinations.has(point) || scene.victims.has(point);
  const color = manOn(scene, point)?.color;
  return html`<button
    type="button"
    data-point=${point}
    class=${scene.sources.has(point) ? "source" : isTarget ? "target" : ""}
    tabindex=${point === scene.variant.points[0] ? 0 : -1}
    aria-label=${describe(t, scene, point)}
    .style="left: ${percent(x)}; top: ${percent(y)}; width: ${side}; height: ${side}"
    @click=${() => act(choose, point)}
    @keydown=${(/** @type {KeyboardEvent} */ event) => moveFocus(event, geometry, point)}
    @pointerdown=${(/** @type {PointerEvent} */ event) => color && scene.sources.has(point) && watchForDrag(event, act, geometry, point, color)}
  ></button>`;
}

/** @type {(page: Page, scene: Scene) => unknown} */
export function board(page, scene) {
  const geometry = new Geometry(scene.variant);
  const { name, points } = scene.variant;
  return html`<div id="board" role="group" aria-label=${page.t.board.board} @mousedown=${keepFocusOff}>
    ${picture(page, geometry, scene)}
    ${repeat(
      points,
      (point) => name + point,
      (point) => pointButton(page, geometry, scene, point),
    )}
  </div>`;
}
