// Finds the real binary and the real browsers.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const BINARY =
  process.env.MERELS ?? fileURLToPath(new URL("../../target/debug/merels", import.meta.url));

function find(variable, names) {
  const files = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((dir) => names.map((name) => path.join(dir, name)));
  const file = process.env[variable] ?? files.find(existsSync);
  assert(file, `${names[0]} is not on PATH; install it, or set ${variable} to its file`);
  return file;
}

export const launch = () =>
  chromium.launch({
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: ["--disable-gpu"],
  });

/** This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright 1.65 needs a newer one than ESR 153. */
export const launchFirefox = () =>
  firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", ["firefox", "firefox-esr"]) });
