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

/**
 * Chromium starts processes for the address bar of each window, which take as long as the page does.
 * This list replaces Playwright's own, so it also has those of that list that matter here.
 */
const NEEDLESS_FEATURES = [
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
  "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay",
  "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate",
].join();

const chromiumOptions = () => ({
  executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-gpu", `--disable-features=${NEEDLESS_FEATURES}`],
});

export const launch = () => chromium.launch(chromiumOptions());

/** One that keeps its storage on the disk, as a user's does. */
export const launchWithProfile = (folder) => chromium.launchPersistentContext(folder, chromiumOptions());

/** This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright 1.65 needs a newer one than ESR 153. */
export const launchFirefox = () =>
  firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", ["firefox", "firefox-esr"]) });
