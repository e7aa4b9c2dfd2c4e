// A real Chromium, and the plainest of static hosts.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export function launch() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const executablePath =
    process.env.CHROMIUM ?? folders.map((dir) => path.join(dir, "chromium")).find(existsSync);
  assert(executablePath, "Chromium is not on PATH; install it, or set CHROMIUM to its file");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/**
 * Serves a folder on a free port of this machine.
 * @param {string} folder
 * @param {Record<string, string>} headers
 */
export async function host(folder, headers = {}) {
  const server = createServer(async (request, response) => {
    const file = new URL(request.url ?? "", "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = await readFile(path.join(folder, file)).catch(() => undefined);
    const type = MEDIA_TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
}
