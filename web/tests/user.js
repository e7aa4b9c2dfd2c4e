// Works the page as a user does.

import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { touch } from "./touch.js";

/** Milliseconds to wait for anything, on a machine that may be busy. */
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

/** A tap within so many milliseconds and pixels of the last would be the second of a double tap. */
const DOUBLE_TAP = { milliseconds: 520, mouse: 14, finger: 32 };

/** How Chromium and Firefox log a request that has failed. */
const NETWORK_LOG = /Failed to load resource|^Loading module from|^Failed to load .*NetworkError/;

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
    page.on("dialog", (dialog) => dialog.accept());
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

  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  seesNo(selector) {
    return this.page.locator(selector).first().waitFor({ state: "detached" });
  }

  /** Waits for as long as a tap on an element would count as a second tap. */
  async #aims(target, tool) {
    const element = typeof target === "string" ? this.page.locator(target).first() : target;
    const [x, y] = await element.evaluate((one) => {
      one.scrollIntoView({ block: "nearest" });
      const box = one.getBoundingClientRect();
      return [box.x + box.width / 2, box.y + box.height / 2];
    });
    const last = this.lastTap;
    if (last && Math.hypot(x - last.x, y - last.y) <= DOUBLE_TAP[tool]) await this.pauses();
    return { element, x, y };
  }

  /** After this, no tap is a second one. */
  pauses() {
    return setTimeout(Math.max((this.lastTap?.time ?? 0) + DOUBLE_TAP.milliseconds - performance.now(), 0));
  }

  async clicks(target, options) {
    const { element, x, y } = await this.#aims(target, "mouse");
    await element.click(options);
    this.lastTap = { x, y, time: performance.now() };
  }

  /** @param {{times?: number, slip?: number}} [how] A slip is in pixels. */
  async taps(target, how) {
    const { element, x, y } = await this.#aims(target, "finger");
    await touch([element], how);
    this.lastTap = { x, y, time: performance.now() };
  }

  async presses(...ids) {
    for (const id of ids) await this.clicks(`#${id}`);
  }

  /** Types into the one field of the dialog that a button opens. */
  async writes(button, text) {
    await this.presses(button);
    await this.page.fill("dialog :is(textarea, input)", text);
    await this.page.locator("#confirm").press("Enter");
    await this.seesNo("dialog[open]");
  }

  picks(field, buffer) {
    return this.page.locator(field).evaluate((input, base64) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "club.pgn"));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
    }, Buffer.from(buffer).toString("base64"));
  }

  /** The text of the file that a button makes. Only Chromium hands it over. */
  async downloads(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.presses(button)]);
    return readFileSync(await download.path(), "utf8");
  }

  async restores(backup) {
    await this.lists();
    await this.picks("#backup-file", backup);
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

  /** The main line without its marks. */
  async moves() {
    return (await this.mainLine()).map((move) => move.replace(/[?! ]/g, ""));
  }

  /**
   * Makes moves, and waits after each until the board shows another position.
   * @param {string} moves
   * @param {"click" | "tap" | "drag"} how
   */
  async plays(moves, how = "click") {
    for (const move of moves.split(" ")) {
      const before = await this.position();
      const points = move.split(/[-x]/).filter(Boolean);
      if (how === "drag") {
        await this.drags(
          move.includes("-") ? this.point(points.shift()) : this.page.locator(".to-move .hand"),
          this.point(points.shift()),
        );
      }
      for (const name of points)
        await (how === "tap" ? this.taps(this.point(name)) : this.clicks(this.point(name)));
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
    const [x, y] = centre(await to.boundingBox());
    this.lastTap = { x, y, time: performance.now() };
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
    if (!(await this.page.isVisible("#backup"))) await this.presses("library-tab");
    await this.sees("#backup, #close-collection");
    if (await this.page.isVisible("#close-collection")) await this.presses("close-collection");
    const rows = await this.page.locator(`#${list} .entry-button`).allTextContents();
    return rows.map((row) => row.replace(/\s+/g, " ").trim());
  }

  async opensSaved(text, list = "saved") {
    await this.lists();
    if (list === "binned") await this.page.locator("#bin").evaluate((details) => (details.open = true));
    await this.clicks(this.page.locator(`#${list} .entry-button`, { hasText: text }).first());
    await this.sees("#board");
  }
}
