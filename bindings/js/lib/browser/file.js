// A pack in a Blob, which the browser may keep on its disk.

/** A read takes as long as a hundred look-ups do, so it fetches some dozens of blocks, and they are kept. */
const PAGE_BYTES = 1 << 16;
/** All of nine fits. What is dropped is freed so late that a smaller cache takes more memory. */
const MOST_PAGES = 2600;

/** @type {(blob: string | Blob) => import("../files.js").OpenFile} */
export function openFile(blob) {
  if (typeof blob === "string") throw new Error("a browser takes a pack as a File, a Blob or bytes");
  /** @type {{readAsArrayBuffer(blob: Blob): ArrayBuffer}} */
  const reader = new /** @type {any} */ (globalThis).FileReaderSync();
  /** @type {Map<number, Uint8Array>} */
  const pages = new Map();
  /** @param {number} start */
  const pageAt = (start) => {
    const page =
      pages.get(start) ?? new Uint8Array(reader.readAsArrayBuffer(blob.slice(start, start + PAGE_BYTES)));
    pages.delete(start);
    if (pages.size === MOST_PAGES) pages.delete(pages.keys().next().value ?? 0);
    pages.set(start, page);
    return page;
  };
  return {
    size: blob.size,
    read(offset, bytes) {
      for (let start = offset - (offset % PAGE_BYTES); start < offset + bytes.length; start += PAGE_BYTES) {
        const part = pageAt(start).subarray(Math.max(offset - start, 0), offset + bytes.length - start);
        bytes.set(part, Math.max(start - offset, 0));
      }
    },
    close() {},
  };
}
