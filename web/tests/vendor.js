// Writes the page's copy of lit-html, so that building the binary needs no Node.js.

import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";

const FOLDER = "../../web/page/vendor";
const EXPORTS = `export { html, noChange, nothing, render, svg } from "lit-html";
export { guard } from "lit-html/directives/guard.js";
export { live } from "lit-html/directives/live.js";
export { repeat } from "lit-html/directives/repeat.js";
`;

const read = (file) => readFileSync(`node_modules/lit-html/${file}`, "utf8");
const { version } = JSON.parse(read("package.json"));

await build({
  stdin: { contents: EXPORTS, resolveDir: "." },
  outfile: `${FOLDER}/lit-html.js`,
  bundle: true,
  minify: true,
  format: "esm",
  legalComments: "none",
  banner: { js: `/* lit-html ${version}, bundled by web/tests/vendor.js.\n\n${read("LICENSE")}*/` },
});
writeFileSync(`${FOLDER}/lit-html.d.ts`, EXPORTS);
