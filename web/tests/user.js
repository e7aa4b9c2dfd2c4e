// Works the page as a user does.

import { readFileSync } from "node:fs";
import { touch } from "./touch.js";

/** Milliseconds to wait for anything, on a machine that may be busy. */
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

/** How Chromium and Firefox log a request that has failed. */
const NETWORK_LOG = /Failed to load resource|^Loading module from/;

export const DESKTOP = { viewport: { width: 1280, height: 720 }, locale: "en-GB" };
export const PHONE = { viewport: { width: 360, height: 740 }, locale: "en-GB", hasTouch: true };

export const START = ".../.../.../....../.../.../... w 9 9 0 1";
export const data = (name) => readFileSync(new URL(`../../tests/data/${name}`, import.meta.url), "utf8");

export class User {
  constructor(page, address, faults = []) {
    this.page = page;
    this.address = address;
    /** What the page must never do: throw, log an error, or ask another server. */
    this.faults = faults;
    page.setDefaultTimeout(PATIENCE);
    const note = (text) => NETWORK_LOG.test(text) || faults.push(text);
    page.on("pageerror", (error) => note(error.stack || error.message));
    page.on("request", (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, "")
          .startsWith(new URL(address).origin)
      )
        faults.push(request.url());
    });
    page.on("console", (message) => message.type() === "error" && note(message.text()));
  }

  async arrives(hash = "") {
    await this.page.goto(this.address + hash);
    await this.sees("nav");
    return this;
  }

  async opensTab(hash) {
    return new User(await this.page.context().newPage(), this.address, this.faults).arrives(hash);
  }

  async reloads() {
    await this.page.reload();
    await this.sees("nav");
  }

  /** Comes back to a browser that holds these items and collections, and nothing else. */
  async returnsWith(items, collections = {}) {
    await this.page.goto(`${this.address}icon.svg`);
    await this.page.evaluate((stored) => {
      sessionStorage.clear();
      localStorage.clear();
      for (const [key, text] of Object.entries(stored)) localStorage.setItem(key, text);
    }, items);
    await this.page.evaluate(async (stored) => {
      const opening = indexedDB.open("merels", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("collections");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const store = opening.result.transaction("collections", "readwrite").objectStore("collections");
      store.clear();
      for (const [id, collection] of Object.entries(stored)) store.put(collection, id);
      await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    }, collections);
    await this.arrives();
  }

  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  seesNo(selector) {
    return this.page.locator(selector).first().waitFor({ state: "detached" });
  }

  async presses(...ids) {
    for (const id of ids) await this.page.click(`#${id}`);
  }

  point(name) {
    return this.page.locator(`#board button[data-point=${name}]`);
  }

  /** @param {string} state Words of a point's label for screen readers. */
  pointsThat(state) {
    const buttons = this.page.locator(`#board button[aria-label*="${state}"]`);
    return buttons.evaluateAll((all) => all.map((button) => button.dataset.point).sort());
  }

  async position() {
    return (await this.page.waitForFunction(() => document.querySelector("#fen")?.value)).jsonValue();
  }

  reaches(fen) {
    return this.page.waitForFunction((wanted) => document.querySelector("#fen")?.value === wanted, fen);
  }

  mainLine() {
    return this.page.locator("#moves > .move .text").allTextContents();
  }

  /**
   * Makes moves, and waits after each until the board shows another position.
   * @param {string} moves
   * @param {"click" | "tap" | "drag"} how
   */
  async plays(moves, how = "click") {
    for (const move of moves.split(" ")) {
      const before = await this.position();
      const points = move.split(/[-x]/);
      if (how === "drag") {
        await this.drags(
          move.includes("-") ? this.point(points.shift()) : this.page.locator(".to-move .hand"),
          this.point(points.shift()),
        );
      }
      for (const name of points) await (how === "tap" ? touch(this.point(name)) : this.point(name).click());
      await this.page.waitForFunction(
        (old) => ![old, ""].includes(document.querySelector("#fen").value),
        before,
      );
    }
  }

  async drags(from, to) {
    const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    await this.page.mouse.move(...centre(await from.boundingBox()));
    await this.page.mouse.down();
    await this.page.mouse.move(...centre(await to.boundingBox()), { steps: 3 });
    await this.page.mouse.up();
  }

  /** The analysis board, with the engine switched off. */
  async analysesQuietly() {
    await this.presses("analysis-tab");
    await this.page.uncheck("#engine-switch");
  }

  async triesImport(text, game) {
    await this.presses("import");
    await this.page.fill("#import-text", text);
    if (game) await this.page.selectOption("dialog [name=game]", game);
    await this.presses("confirm");
  }

  async imports(text, game) {
    await this.triesImport(text, game);
    await this.seesNo("dialog[open]");
  }

  pastes(text) {
    return this.page.evaluate((pasted) => {
      // Firefox hides the data of an event that a script has made.
      const event = Object.defineProperty(new Event("paste", { bubbles: true }), "clipboardData", {
        value: { getData: () => pasted },
      });
      document.body.dispatchEvent(event);
    }, text);
  }

  /** @param {string} field Of the dialog for sharing. */
  async shares(field = "export-text") {
    await this.presses("share");
    const text = await this.page.waitForFunction((id) => document.getElementById(id)?.value, field);
    await this.presses("close-dialog");
    return text.jsonValue();
  }

  /** @param {Record<string, string>} fields Of the set-up dialog, which is open. */
  async fillsIn(fields) {
    await this.page.locator("#rule-options").evaluate((details) => (details.open = true));
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`dialog [name=${name}]`);
      const isSelect = await field.evaluate(({ tagName }) => tagName === "SELECT");
      if (isSelect) await field.selectOption(value);
      else await field.press("ControlOrMeta+a").then(() => field.pressSequentially(value));
    }
  }

  async setsUp(button, fields = {}) {
    await this.presses(button);
    await this.fillsIn(fields);
    await this.presses("confirm");
    await this.seesNo("dialog[open]");
  }

  /** @param {"saved" | "binned"} list */
  async lists(list = "saved") {
    await this.presses("library-tab");
    await this.sees(".sheet h2");
    return this.page.locator(`#${list} .entry-button`).allTextContents();
  }
}
