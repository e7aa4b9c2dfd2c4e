import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["lib/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["lib/browser/*.js", "example/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "bin/*.js", "lib/node/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
  // Parts of these run inside a page.
  {
    files: ["bench/*.js", "test/*.js"],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
];
