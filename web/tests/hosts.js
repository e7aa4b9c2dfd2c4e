// The two ways to reach the page. A test can make either host fail, by its `fails` function.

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

const SUB_PATH = "/club/board/";
/** All that a plain host is sure to know. */
const TYPES = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml" };

async function listen(answer, base, cleanUp) {
  const host = { fails: () => false };
  const server = http.createServer((request, response) => {
    const failure = host.fails(request.url);
    if (failure === "cut") request.socket.destroy();
    else if (failure) response.writeHead(503).end("out of order");
    else answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}${base}`;
  host.stop = () => {
    server.close().closeAllConnections();
    cleanUp();
  };
  return host;
}

/** `merels serve`, behind a proxy that changes nothing. */
export async function serve(...flags) {
  const child = spawn(BINARY, ["serve", "--port", "0", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    once(child, "exit").then(([code]) => assert.fail(`merels serve ended with status ${code}`)),
  ]);
  const forward = (request, response) => {
    const options = { method: request.method, headers: request.headers, agent: false };
    const onward = http.request(new URL(request.url, address), options, (reply) =>
      pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {}),
    );
    onward.on("error", () => response.destroy());
    response.on("close", () => onward.destroy());
    request.pipe(onward);
  };
  return listen(forward, "/", () => child.kill());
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

/** The static folder under a sub-path, with no compression and no special header. */
export async function hostStatic(link) {
  const send = link ? slowLink(link) : (response, body) => response.end(body);
  const script = fileURLToPath(new URL("../../bindings/js/site/build.js", import.meta.url));
  assert(existsSync(path.join(script, "../../dist")), "run `npm run build` in bindings/js first");
  const folder = mkdtempSync(path.join(tmpdir(), "merels-"));
  execFileSync(process.execPath, [script, folder]);
  const answer = ({ url }, response) => {
    const file = path.join(folder, url.slice(SUB_PATH.length) || "index.html");
    if (!url.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    const type = TYPES[path.extname(file).slice(1)] ?? "application/octet-stream";
    return send(response.writeHead(200, { "Content-Type": type }), readFileSync(file));
  };
  return listen(answer, SUB_PATH, () => rmSync(folder, { recursive: true, force: true }));
}
