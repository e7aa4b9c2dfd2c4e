// A pack on the disk.

import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";

/** @type {(path: string | Blob) => import("../files.js").OpenFile} */
export function openFile(path) {
  if (typeof path !== "string") throw new Error("Node takes a pack's path or its bytes, not a Blob");
  if (statSync(path).isDirectory())
    throw new Error("this package takes a pack: `merels tables pack` makes one");
  const handle = openSync(path, "r");
  return {
    size: fstatSync(handle).size,
    read(offset, bytes) {
      if (readSync(handle, bytes, 0, bytes.length, offset) < bytes.length) throw new Error("it is cut short");
    },
    close: () => closeSync(handle),
  };
}
