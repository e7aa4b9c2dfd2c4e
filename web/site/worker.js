// The static board's Web Worker. It fetches its assets itself, as a request comes to need them.

import { answerRequests, download } from "../../bindings/js/lib/browser/serve.js";

/**
 * The size of each, which build.mjs fills in.
 * @type {Record<string, number>}
 */
const SIZES = {};

answerRequests((name) => {
  const bytes = download(new URL(`./engine/${name}`, import.meta.url));
  // Many hosts answer for a missing file with their front page.
  if (bytes.length !== SIZES[name]) throw new Error("another file came in its place");
  return bytes;
});
