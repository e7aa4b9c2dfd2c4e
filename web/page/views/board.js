// The board: a picture, with a real button on each point for keyboards and screen readers.

import { choose } from "../actions/board.js";
import { COLORS, glyphsOf, judgementOf, markOf, parseMove } from "../model/notation.js";
import { Geometry, Picture, SIZE } from "../picture/picture.js";
import { html, repeat } from "../vendor/lit-html.js";
import { keepFocusOff, moveFocus, watchForDrag } from "./gestures.js";

/** @import { Badge } from "../picture/picture.js" */
/** @import { Texts } from "../texts/index.js" */
/** @import { Page } from "./controls.js" */
/** @import { Man, Scene } from "./scene.js" */

const picture = new Picture();

/** @type {(scene: Scene, point: string) => Man | undefined} */
const manOn = ({ men }, wanted) => men.find(({ point }) => point === wanted);

/** @type {(t: Texts, scene: Scene, point: string) => string} */
function describe({ board: t, values }, scene, point) {
  const [man, value] = [manOn(scene, point), scene.values.get(point)];
  const parts = [
    point,
    man ? t.man[man.color] : scene.marks.includes(point) ? t.marked : t.empty,
    ...COLORS.map((color) => scene.spent[color].includes(point) && t.spent[color]),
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
 * The last move's mark, which is the author's or else the review's, and the best that each point leads to.
 * @type {(t: Texts, scene: Scene) => Badge[]}
 */
function badges(t, { last, node, values }) {
  const glyph = [...(node?.glyphs ?? []), ...glyphsOf(node?.review?.judgement)].find((one) => markOf([one]));
  const { to, captures } = parseMove(last ?? "");
  const at = to ?? captures.at(0);
  const mark = at && glyph && { point: at, text: markOf([glyph]), kind: judgementOf([glyph]) ?? "good" };
  return [
    ...(mark ? [{ ...mark, isAside: true }] : []),
    ...[...values].map(([point, value]) => ({ point, kind: value, text: t.valueLetters[value] })),
  ];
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
  picture.draw(scene.variant, {
    ...scene,
    last: scene.last ? parseMove(scene.last) : null,
    suggestions: scene.suggestions.map(({ move, kind }) => ({ ...parseMove(move), kind })),
    badges: badges(page.t, scene),
    drag: page.state.drag,
  });
  return html`<div id="board" role="group" aria-label=${page.t.board.board} @mousedown=${keepFocusOff}>
    ${picture.element}
    ${repeat(
      points,
      (point) => name + point,
      (point) => pointButton(page, geometry, scene, point),
    )}
  </div>`;
}
