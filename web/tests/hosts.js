// The two ways to reach the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { BINARY } from "./launch.js";

const fromHere = (file) => fileURLToPath(new URL(file, import.meta.url));

const PAGE = fromHere("../page");
const SUB_PATH = "/club/board/";
/** All that a plain host is sure to know. */
const TYPES = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml" };

/**
 * A host on a port of its own. Where its `fails` says so, it answers 503, or cuts the line (`"cut"`),
 * or never answers (`"hang"`).
 */
async function listen(answer, base) {
  const host = { fails: () => false };
  const server = http.createServer((request, response) => {
    const failure = host.fails(request.url);
    if (failure === "cut") request.socket.destroy();
    else if (failure === true) response.writeHead(503).end("out of order");
    else if (!failure) answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}${base}`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}

function sendFile(response, folder, name, send = (body) => response.end(body)) {
  const file = path.join(folder, name || "index.html");
  if (!existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, {
    "Content-Type": TYPES[path.extname(file).slice(1)] ?? "application/octet-stream",
  });
  return send(readFileSync(file));
}

let server;

/** The address of the one `merels serve`, which ends with this process. */
async function startServer() {
  const child = spawn(BINARY, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => child.kill());
  const [address] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    once(child, "exit").then(([code]) => assert.fail(`merels serve ended with status ${code}`)),
  ]);
  child.stdout.unref();
  child.unref();
  return address;
}

/** `merels serve`, behind a proxy. With `FROM_DISK=1` the page is not the binary's, and needs no build. */
export async function serve() {
  const address = await (server ??= startServer());
  return listen((request, response) => {
    if (process.env.FROM_DISK && !request.url.startsWith("/api/"))
      return sendFile(response, PAGE, request.url.slice(1));
    const options = { method: request.method, headers: request.headers, agent: false };
    const onward = http.request(new URL(request.url, address), options, (reply) =>
      pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {}),
    );
    onward.on("error", () => response.destroy());
    response.on("close", () => onward.destroy());
    return request.pipe(onward);
  }, "/");
}

/** Sends bodies as one slow link would: a packet at a time, and all of them in turn. */
function slowLink({ bitsPerSecond, milliseconds }) {
  const PACKET = 16_384;
  let freeAt = 0;
  return async (response, body) => {
    await setTimeout(milliseconds);
    for (let start = 0; start < body.length; start += PACKET) {
      const packet = body.subarray(start, start + PACKET);
      freeAt = Math.max(freeAt, performance.now()) + (8000 * packet.length) / bitsPerSecond;
      await setTimeout(freeAt - performance.now());
      response.write(packet);
    }
    response.end();
  };
}

export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "merels-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Those of six for which the static host has a pack. */
export const PACK_RULES = { flying: "on" };

let pack;

export function smallPack() {
  if (pack) return pack;
  const words = ["--variant", "six", "--flying", PACK_RULES.flying, "--dir", scratchFolder()];
  pack = path.join(scratchFolder(), "six.pack");
  execFileSync(BINARY, ["solve", ...words], { stdio: "pipe" });
  execFileSync(BINARY, ["tables", "pack", ...words, "--out", pack]);
  return pack;
}

let site;

function buildSite() {
  assert(existsSync(fromHere("../../bindings/js/dist")), "run `npm run build` in bindings/js first");
  const folder = scratchFolder();
  execFileSync(process.execPath, [fromHere("../site/build.mjs"), folder, process.env.PACK ?? smallPack()]);
  return folder;
}

/** The static folder, built once unless `SITE` names one, under a sub-path, with no compression and no special header. */
export function hostStatic(link) {
  site ??= process.env.SITE ?? buildSite();
  const send = link && slowLink(link);
  return listen(({ url }, response) => {
    if (!url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    return sendFile(response, site, url.slice(SUB_PATH.length), send && ((body) => send(response, body)));
  }, SUB_PATH);
}
