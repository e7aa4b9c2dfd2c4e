// Holds the parts of the page together, and switches between its three screens.

import { AnalysisScreen } from "./analysis.js";
import { Board } from "./board.js";
import { byId, html, onClick, typed } from "./dom.js";
import { EditorScreen } from "./editor.js";
import { GameView } from "./game-view.js";
import { Input } from "./input.js";
import { PlayScreen } from "./play.js";
import { RulesForm } from "./rules-form.js";
import * as store from "./store.js";

/** @import { Study } from "./study.js" */
/** @import { Rules, Setup, View } from "./types.js" */
/** @typedef {"play" | "analysis" | "editor"} Mode */

/** @type {Mode[]} */
const MODES = ["play", "analysis", "editor"];

export class App {
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.board = new Board(this.variant(setup.rules));
    this.input = new Input(this.board);
    /** @type {GameView} */
    this.game = new GameView(this);
    this.rulesForm = new RulesForm(setup);
    /** @type {{play: PlayScreen, analysis: AnalysisScreen, editor: EditorScreen}} */
    this.screens = {
      play: new PlayScreen(this),
      analysis: new AnalysisScreen(this),
      editor: new EditorScreen(this),
    };
    /** @type {Mode} */
    this.mode = MODES.find((mode) => mode === store.load("mode")) ?? "play";
    for (const mode of MODES) onClick(`${mode}-tab`, () => this.open(mode));
  }

  get screen() {
    return this.screens[this.mode];
  }

  /** @param {Rules} rules */
  variant(rules) {
    return this.setup.variants.find(({ name }) => name === rules.variant) ?? this.setup.variants[0];
  }

  /**
   * @param {Mode} mode
   * @returns {Promise<void>}
   */
  open(mode) {
    this.screen.leave();
    this.game.hide();
    this.mode = document.body.dataset.mode = mode;
    store.save("mode", mode);
    for (const tab of MODES) byId(`${tab}-tab`).ariaCurrent = tab === mode ? "page" : null;
    return this.screen.refresh();
  }

  /**
   * @param {Study} study
   * @param {{review: boolean}} options
   */
  analyse(study, { review }) {
    this.screens.analysis.load(study, review);
    return this.open("analysis");
  }

  /**
   * @param {Rules} rules
   * @param {View} view
   */
  edit(rules, { men, hands, turn }) {
    this.screens.editor.draft = { rules, men: { ...men }, hands: { ...hands }, turn };
    return this.open("editor");
  }

  /**
   * @param {Rules} rules
   * @param {string | null} fen
   */
  playFrom(rules, fen) {
    return this.screens.play.askForGame(rules, fen);
  }

  /**
   * @param {Study} study
   * @param {string} fen
   */
  showFacts(study, fen) {
    const tags = study.tags.filter(([name]) => study.tag(name) && name !== "White" && name !== "Black");
    const facts = [...this.rulesForm.describe(study.rules), ...tags];
    byId("facts").replaceChildren(
      ...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
    );
    byId("game-title").textContent = this.variant(study.rules).title;
    typed("fen", HTMLInputElement).value = fen;
  }
}
