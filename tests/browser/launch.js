// Finds the real binary and a real Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const BINARY =
  process.env.MERELS ?? fileURLToPath(new URL("../../target/debug/merels", import.meta.url));

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const files = (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((dir) => names.map((name) => path.join(dir, name)));
  const file = process.env.CHROMIUM ?? files.find(existsSync);
  assert(file, "Chromium is not on PATH; install it, or set CHROMIUM to its file");
  return file;
}

export const launch = () => chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
