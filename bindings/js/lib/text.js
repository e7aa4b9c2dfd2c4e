// Bytes as text.

/**
 * The decoder for input that begins with these bytes: UTF-16 if it has that byte-order mark.
 * @param {Uint8Array} bytes
 */
export function decoderFor([first, second]) {
  if (first === 0xff && second === 0xfe) return new TextDecoder("utf-16le");
  return new TextDecoder(first === 0xfe && second === 0xff ? "utf-16be" : "utf-8");
}
