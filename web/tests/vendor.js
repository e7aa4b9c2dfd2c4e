// Writes the page's copies of its libraries, so that building the binary needs no Node.js.

import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";

const FOLDER = "../page/vendor";
const EXPORTS = {
  "lit-html": `export { html, noChange, nothing, render, svg } from "lit-html";
export { guard } from "lit-html/directives/guard.js";
export { live } from "lit-html/directives/live.js";
export { repeat } from "lit-html/directives/repeat.js";
`,
  idb: `export { openDB } from "idb";\n`,
};

for (const [name, contents] of Object.entries(EXPORTS)) {
  const read = (file) => readFileSync(`node_modules/${name}/${file}`, "utf8");
  const { version } = JSON.parse(read("package.json"));
  await build({
    stdin: { contents, resolveDir: "." },
    outfile: `${FOLDER}/${name}.js`,
    bundle: true,
    // Its `paths` lead to the types, and to a development build.
    tsconfigRaw: {},
    minify: true,
    format: "esm",
    legalComments: "none",
    banner: { js: `/* ${name} ${version}, bundled by web/tests/vendor.js.\n\n${read("LICENSE")}*/` },
  });
  writeFileSync(`${FOLDER}/${name}.d.ts`, contents);
}
