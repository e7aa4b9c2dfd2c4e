import { readFileSync } from "node:fs";

/** The compiled WebAssembly, which all threads share. */
export const module = new WebAssembly.Module(
  readFileSync(new URL("../../dist/merels_bg.wasm", import.meta.url)),
);
