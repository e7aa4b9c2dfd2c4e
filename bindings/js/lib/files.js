// The packs that an engine reads by block. The search blocks its thread, so reading is synchronous.

/**
 * What the core calls on an open file.
 * @typedef {object} OpenFile
 * @property {number} size
 * @property {(offset: number, bytes: Uint8Array) => void} read Fills `bytes`, which lie within the file.
 * @property {() => void} close
 */

/** @type {(all: Uint8Array) => OpenFile} */
export const fileInMemory = (all) => ({
  size: all.length,
  read: (offset, bytes) => bytes.set(all.subarray(offset, offset + bytes.length)),
  close() {},
});
