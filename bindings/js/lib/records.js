// Game records, from and to text.

import * as core from "../dist/merels.js";
import { expectObject, toJson } from "./json.js";
import { decoderFor } from "./text.js";

/** @import * as api from "merels" */

/** @param {string | Uint8Array | ArrayBuffer} input */
function toText(input) {
  if (typeof input === "string") return input;
  const bytes = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
  if (!ArrayBuffer.isView(bytes)) throw new TypeError("records are read from a string or from bytes");
  return decoderFor(bytes).decode(bytes);
}

/** @param {Error} error */
function rethrow(error) {
  throw error;
}

/** @type {typeof api.readRecords} */
export function readRecords(input, options = {}) {
  const { onError = rethrow, ...rest } = expectObject(options, "the options of readRecords");
  const { records, warnings, errors } = JSON.parse(core.readRecords(toText(input), toJson(rest)));
  for (const message of errors) onError(new Error(message));
  return { records, warnings };
}

/** @type {typeof api.writeRecord} */
export function writeRecord(record, options = {}) {
  expectObject(options, "the options of writeRecord");
  return core.writeRecord(toJson(expectObject(record, "a record")), toJson(options));
}
