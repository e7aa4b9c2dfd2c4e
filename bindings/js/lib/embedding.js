// Bytes as printable text, which a module can hold. Base64 shifts bytes against its letters, and so costs a
// quarter more after gzip. Here a byte is a digit, behind one of two further signs if it needs that.

const ZERO = "(".charCodeAt(0);
const BASE = 87;
/** So small numbers of either sign, which most bytes are, take the digit alone. */
const SHIFT = 20;

const SPELLINGS = Array.from({ length: 256 }, (_, byte) => {
  const number = (byte + SHIFT) % 256;
  const high = Math.floor(number / BASE);
  return (high ? String.fromCharCode(ZERO - high) : "") + String.fromCharCode(ZERO + (number % BASE));
});

/** @param {Uint8Array} bytes */
export const textOf = (bytes) => Array.from(bytes, (byte) => SPELLINGS[byte]).join("");

/** @param {string} text */
export function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let place = 0; place < text.length; place++) {
    const digit = text.charCodeAt(place) - ZERO;
    bytes[length++] = (digit < 0 ? text.charCodeAt(++place) - ZERO - digit * BASE : digit) - SHIFT;
  }
  return bytes.subarray(0, length);
}
