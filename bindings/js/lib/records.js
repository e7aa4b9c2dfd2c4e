// Game records, from and to text.

import * as core from "../dist/merels.js";
import { recordOf } from "./data.js";
import { expectObject, toJson } from "./json.js";

/** @import * as api from "merels" */

/** @param {string | Uint8Array | ArrayBuffer} input */
function toBytes(input) {
  if (typeof input === "string") return new TextEncoder().encode(input);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  if (!ArrayBuffer.isView(input)) throw new TypeError("records are read from a string or from bytes");
  return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
}

/** @param {Error} error */
function rethrow(error) {
  throw error;
}

/** @type {typeof api.readRecords} */
export function readRecords(input, options = {}) {
  const { onError = rethrow, ...rest } = expectObject(options, "the options of readRecords");
  const { records, warnings, errors } = JSON.parse(core.readRecords(toBytes(input), toJson(rest)));
  for (const message of errors) onError(new Error(message));
  return { records: records.map(recordOf), warnings };
}

/** @type {typeof api.writeRecord} */
export function writeRecord(record, options = {}) {
  expectObject(options, "the options of writeRecord");
  return core.writeRecord(toJson(expectObject(record, "a record")), toJson(options));
}
