// A real WebKit, by its WebDriver. It needs a display, which xvfb-run provides.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function launchWebKit() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    stdio: "ignore",
    detached: true,
  });
  const ask = async (route, body) => {
    const reply = await fetch(
      `http://127.0.0.1:${port}/${route}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await reply.json();
    assert(reply.ok, value?.message);
    return value;
  };
  for (let tries = 0; !(await ask("status").catch(() => false)); tries++) {
    assert(tries < 600, "WebKitWebDriver does not answer");
    await setTimeout(100);
  }
  const { sessionId } = await ask("session", {
    capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } },
  });
  return {
    /** What a function gives in a new page at that address. */
    async evaluate(address, action) {
      await ask(`session/${sessionId}/url`, { url: address });
      return ask(`session/${sessionId}/execute/sync`, { script: `return (${action})()`, args: [] });
    },
    close: () => process.kill(-driver.pid),
  };
}
