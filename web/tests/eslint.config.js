// Paths are from the project's root, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["web/page/vendor"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  {
    files: ["src/**/*.js", "web/page/**/*.js", "web/site/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...MARKUP_SINKS.map((property) => ({ property }))] },
  },
  { files: ["web/site/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  // Parts of a test run inside the page.
  { files: ["web/tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
