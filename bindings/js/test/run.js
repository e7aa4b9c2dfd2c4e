// Packs the package, installs that file in an empty folder, and runs the tests on what was installed.
// Any arguments go to `node --test`.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const folder = mkdtempSync(path.join(tmpdir(), "merels-"));
const npm = (cwd, ...words) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...words], { cwd, stdio: ["ignore", 1, 2] });
const filesOf = (dir, ending) => readdirSync(dir).filter((file) => file.endsWith(ending));

try {
  npm(".", "pack", "--loglevel=warn", "--pack-destination", folder);
  writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
  npm(folder, "install", "--offline", "--no-audit", `./${filesOf(folder, ".tgz")[0]}`);

  const tests = filesOf("test", ".test.js").map((file) => path.join("test", file));
  const { status } = spawnSync(process.execPath, ["--test", ...process.argv.slice(2), ...tests], {
    env: { ...process.env, MERELS_INSTALLED_IN: folder },
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
} finally {
  rmSync(folder, { recursive: true });
}
