// Starts the real binary and a real Chromium, and works the page as a user does.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { BINARY, launch } from "./launch.js";

export { BINARY, launch };

/** Milliseconds to wait for anything, on a machine that may be busy. */
const PATIENCE = 90_000;

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** @param {string[]} flags */
export async function serve(...flags) {
  const child = spawn(BINARY, ["serve", "--port", "0", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    once(child, "exit").then(([code]) => assert.fail(`merels serve ended with status ${code}`)),
  ]);
  return { address, stop: () => child.kill() };
}

export class User {
  /** What the page must never do: throw, log an error, or ask another server. */
  faults = [];

  /**
   * @param {import("playwright-core").Browser} browser
   * @param {string} address
   * @param {import("playwright-core").BrowserContextOptions} device
   */
  static async arrive(browser, address, device) {
    const user = new User(await browser.newPage(device), address);
    await user.page.goto(address);
    await user.sees("#status", "to place");
    return user;
  }

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(address) || this.faults.push(request.url()));
    page.on("console", (message) => {
      const isRefusal = message.text().includes("status of 400");
      if (message.type() === "error" && !isRefusal) this.faults.push(message.text());
    });
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} [text]
   */
  sees(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  /** @param {string} name */
  point(name) {
    return this.page.locator(`#board button[data-point=${name}]`);
  }

  /** @param {string} state Words of a point's label for screen readers. */
  pointsThat(state) {
    const buttons = this.page.locator(`#board button[aria-label*="${state}"]`);
    return buttons.evaluateAll((all) => all.map((button) => button.dataset.point).sort());
  }

  position() {
    return this.page.inputValue("#fen");
  }

  /** @param {string} fen */
  reaches(fen) {
    return this.page.waitForFunction((wanted) => document.querySelector("#fen").value === wanted, fen);
  }

  mainLine() {
    return this.page.locator("#moves > .move .text").allTextContents();
  }

  /**
   * Makes a move, and waits until the board shows another position.
   * @param {string} move
   * @param {"click" | "tap" | "drag"} how
   */
  async plays(move, how = "click") {
    const before = await this.position();
    const points = move.split(/[-x]/);
    if (how === "drag") {
      const from = move.includes("-") ? this.point(points.shift()) : this.page.locator(".to-move .hand");
      await from.dragTo(this.point(points.shift()));
    }
    for (const name of points) await (how === "tap" ? this.point(name).tap() : this.point(name).click());
    await this.page.waitForFunction((old) => document.querySelector("#fen").value !== old, before);
  }

  /** @param {string} text */
  async imports(text) {
    await this.page.click("#import");
    await this.page.fill("#import-text", text);
    await this.page.click("#import-confirm");
  }

  async exports() {
    await this.page.click("#export");
    await this.sees("#export-dialog");
    const pgn = await this.page.inputValue("#export-text");
    await this.page.keyboard.press("Escape");
    return pgn;
  }

  /** @param {Record<string, string>} fields Of the set-up dialog, which is open. */
  async setsUp(fields) {
    await this.page.locator("#setup-form details").evaluate((details) => (details.open = true));
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`#setup-form [name=${name}]`);
      const isSelect = await field.evaluate(({ tagName }) => tagName === "SELECT");
      await (isSelect ? field.selectOption(value) : field.fill(value));
    }
    await this.page.click("#setup-confirm");
  }
}
