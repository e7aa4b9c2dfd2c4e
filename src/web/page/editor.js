// The position editor. It writes the position's text, and the server says whether it can stand.

import * as api from "./api.js";
import { byId, enable, html, messageOf, onClick, typed } from "./dom.js";
import { COLORS } from "./notation.js";
import { drawPlayers } from "./players.js";
import * as store from "./store.js";
import { Study } from "./study.js";

/** @import { App } from "./app.js" */
/** @import { Color, Rules, View } from "./types.js" */
/** @typedef {{rules: Rules} & Pick<View, "men" | "hands" | "turn">} Draft */

export class EditorScreen {
  #check = new api.Task();
  #form = typed("editor", HTMLFormElement);

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Draft} */
    this.draft = store.load("editor") ?? this.#emptyBoard(app.setup.rules, true);

    const options = app.setup.variants.map(({ name, title }) => html("option", { value: name }, title));
    this.#field("variant").append(...options);
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", () => this.#readForm());
    onClick("editor-clear", () => this.#replace(this.#emptyBoard(this.draft.rules, false)));
    onClick("editor-start", () => this.#replace(this.#emptyBoard(this.draft.rules, true)));
    onClick("editor-analyse", () => app.analyse(this.study, { review: false }));
    onClick("editor-play", () => app.playFrom(this.draft.rules, this.#fen()));
  }

  get study() {
    return Study.empty(this.draft.rules, this.#fen());
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /**
   * @param {Rules} rules
   * @param {boolean} fullHands
   * @returns {Draft}
   */
  #emptyBoard(rules, fullHands) {
    const men = fullHands ? this.app.variant(rules).men : 0;
    return { rules, men: {}, hands: { white: men, black: men }, turn: "white" };
  }

  /** @param {Draft} draft */
  #replace(draft) {
    this.draft = draft;
    return this.refresh();
  }

  #readForm() {
    const { rules, men } = this.draft;
    const variant = this.#field("variant").value;
    if (variant !== rules.variant) return this.#replace(this.#emptyBoard({ ...rules, variant }, true));
    const hand = (/** @type {Color} */ color) =>
      Math.min(Math.max(Math.trunc(Number(this.#field(color).value)), 0), this.app.variant(rules).men);
    const turn = this.#field("turn").value === "black" ? "black" : "white";
    return this.#replace({ rules, men, hands: { white: hand("white"), black: hand("black") }, turn });
  }

  #fen() {
    const { rules, men, hands, turn } = this.draft;
    const letter = (/** @type {string} */ point) => men[point]?.[0].toUpperCase() ?? ".";
    const board = this.app
      .variant(rules)
      .points.map((point, i, all) => (i && all[i - 1][1] !== point[1] ? "/" : "") + letter(point));
    return `${board.join("")} ${turn[0]} ${hands.white} ${hands.black} 0 1`;
  }

  async refresh() {
    const signal = this.#check.restart();
    const { rules, men, hands, turn } = this.draft;
    const variant = this.app.variant(rules);
    store.save("editor", this.draft);
    this.app.input.listener = this;
    this.app.board.draw({ variant, men, sources: new Set(Object.keys(men)) });
    this.app.board.suggest([]);
    this.app.showFacts(this.study, this.#fen());
    drawPlayers({ bottom: "white", turn, hands, men });
    this.#field("variant").value = rules.variant;
    this.#field("turn").value = turn;
    for (const color of COLORS) Object.assign(this.#field(color), { value: hands[color], max: variant.men });

    const { problem, ending } = await api.view({ rules, start: this.#fen(), moves: [] }).then(
      (view) => ({ problem: "", ending: view.ending }),
      (error) => ({ problem: messageOf(error), ending: null }),
    );
    signal.throwIfAborted();
    byId("editor-problem").textContent = ending?.text ?? problem;
    enable({ "editor-analyse": !problem, "editor-play": !problem && !ending });
  }

  leave() {
    this.#check.cancel();
  }

  /**
   * @param {string} point
   * @param {Color} color
   */
  #put(point, color) {
    const { rules, men, hands } = this.draft;
    men[point] = color;
    // A side has only so many men, so one more on the board comes out of a full hand.
    const onBoard = Object.values(men).filter((owner) => owner === color).length;
    hands[color] = Math.max(0, Math.min(hands[color], this.app.variant(rules).men - onBoard));
  }

  /** @param {string} point */
  choose(point) {
    const tool = COLORS.find((color) => color === this.#field("tool").value);
    if (tool && this.draft.men[point] !== tool) this.#put(point, tool);
    else delete this.draft.men[point];
    this.refresh();
  }

  lift() {
    return true;
  }

  /**
   * @param {string | null} from
   * @param {string | undefined} to Nowhere takes the man off the board.
   * @param {Color} color
   */
  drop(from, to, color) {
    if (from) delete this.draft.men[from];
    else if (to) this.draft.hands[color] -= 1;
    if (to) this.#put(to, color);
    this.refresh();
  }

  /** Every edit is whole at once, so there is nothing to take back. */
  cancel() {}
}
