// Values on their way to the core, which checks them.

/**
 * JSON would turn these into `null`, `{}` or nothing, and so hide a mistake. As text they are refused.
 * @param {string} _key
 * @param {unknown} value
 */
function exposeUnwritable(_key, value) {
  if (typeof value === "function") return "a function";
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  return typeof value === "symbol" || value instanceof Map || value instanceof Set ? value.toString() : value;
}

/** @param {unknown} value */
export const toJson = (value) => JSON.stringify(value, exposeUnwritable);

/**
 * Destructuring would take a number or a board for no options at all.
 * @template T
 * @param {T} value
 * @param {string} name
 */
export function expectObject(value, name) {
  if (typeof value === "object" && value !== null) {
    // Another realm has another `Object.prototype`, but that too ends the chain.
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null || Object.getPrototypeOf(prototype) === null) return value;
  }
  throw new TypeError(`${name} must be a plain object`);
}
